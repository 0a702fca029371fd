/** Shows each `<time data-local>` in the visitor's own time zone. The server writes UTC. */

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  moment: { dateStyle: "medium", timeStyle: "short" },
  day: { weekday: "long", day: "numeric", month: "long" },
  clock: { timeStyle: "short" },
};

function localize() {
  const language = document.documentElement.lang;
  // Prefer the visitor's variety of the page's language, for its date order and 12 or 24 hours.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  for (const time of document.querySelectorAll("time")) {
    const format = FORMATS[time.dataset.local ?? ""];
    if (format) time.textContent = new Date(time.dateTime).toLocaleString(locale, format);
  }
}

localize();
document.addEventListener("htmx:afterSwap", localize);
