/** Stops a double tap from sending a form twice, which would seat a new visitor as two guests. */

/** When a form may be sent again: late enough for a slow answer, soon enough to retry. */
const RESEND_AFTER_MS = 5000;

/** @type {Set<EventTarget | null>} */
const sent = new Set();

document.addEventListener("submit", (event) => {
  const form = event.target;
  // htmx is handling this submit, and queues its requests itself.
  if (event.defaultPrevented) return;
  if (sent.has(form)) return event.preventDefault();
  sent.add(form);
  setTimeout(() => sent.delete(form), RESEND_AFTER_MS);
});

window.addEventListener("pageshow", (event) => {
  if (event.persisted) sent.clear();
});
