/** Translates texts with Django's JavaScript catalog, and formats lists and numbers. */

/** @typedef {Record<string, string | number>} Values */

/**
 * @type {{
 *   gettext(text: string): string,
 *   pgettext(context: string, text: string): string,
 *   ngettext(one: string, many: string, count: number): string,
 *   interpolate(text: string, values: Values, named: boolean): string,
 * }}
 */
const catalog = Reflect.get(window, "django");

/**
 * @param {string} text
 * @param {Values} [values]
 */
export function gettext(text, values = {}) {
  return catalog.interpolate(catalog.gettext(text), values, true);
}

/**
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export function pgettext(context, text, values = {}) {
  return catalog.interpolate(catalog.pgettext(context, text), values, true);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Fills `%(count)s`.
 */
export function ngettext(one, many, count) {
  return catalog.interpolate(catalog.ngettext(one, many, count), { count }, true);
}

/** @param {string} name A player's name. A deleted player's comes in English. */
export function translatedName(name) {
  const number = /^Anonymous (\d{7})$/.exec(name)?.[1];
  return number ? gettext("Anonymous %(number)s", { number }) : name;
}

/** @param {string[]} names */
export function formatList(names) {
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}

/**
 * Formats a number with a real minus sign.
 * @param {number} number
 */
export function formatNumber(number) {
  return String(number).replace("-", "−");
}

/** @param {number} number */
export function formatSigned(number) {
  return number <= 0 ? formatNumber(number) : `+${number}`;
}
