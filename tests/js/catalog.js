/** Stands in for Django's JavaScript catalog, in English. Import it before any source. */

globalThis.window = {
  django: {
    gettext: (text) => text,
    pgettext: (_context, text) => text,
    ngettext: (one, many, count) => (count === 1 ? one : many),
    interpolate: (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => values[name]),
  },
};
