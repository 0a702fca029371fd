/** Writes dates and times in one way. Moments are shown in the visitor's own time zone. */

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  moment: { dateStyle: "medium", timeStyle: "short" },
  date: { dateStyle: "medium" },
  clock: { timeStyle: "short" },
};

/**
 * @param {string} iso A moment, or a day with no time, which is the same day in every zone.
 * @param {string} format `moment`, `date` or `clock`.
 */
export function formatDate(iso, format) {
  const language = document.documentElement.lang;
  // Prefer the visitor's variety of the page's language, for its date order and 12 or 24 hours.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const zone = iso.includes("T") ? {} : { timeZone: "UTC" };
  return new Date(iso).toLocaleString(locale, { ...FORMATS[format], ...zone });
}

/** Returns today as a date field has it, in the site's zone, which the page must name. */
export function siteDay() {
  const timeZone = document.querySelector("meta[name=site-time-zone]")?.getAttribute("content");
  // Swedish writes a date as 2027-02-10.
  return new Date().toLocaleDateString("sv-SE", { timeZone: timeZone ?? undefined });
}
