/** A double tap sends a form once. Sent twice, it would seat a new visitor as two guests. */

/** Long enough for a slow answer, and short enough to try again if none comes. */
const RESEND_AFTER_MS = 5000;

/** @type {Set<EventTarget | null>} */
const sent = new Set();

document.addEventListener("submit", (event) => {
  const form = event.target;
  // htmx has taken this one, and queues its requests itself.
  if (event.defaultPrevented) return;
  if (sent.has(form)) return event.preventDefault();
  sent.add(form);
  setTimeout(() => sent.delete(form), RESEND_AFTER_MS);
});

window.addEventListener("pageshow", (event) => {
  if (event.persisted) sent.clear();
});
