/** Shows each `<time data-local>` in the visitor's own time zone. The server writes UTC. */

import { formatDate } from "../lib/dates.js";

function localize() {
  for (const time of document.querySelectorAll("time")) {
    if (time.dataset.local) time.textContent = formatDate(time.dateTime, time.dataset.local);
  }
}

localize();
document.addEventListener("htmx:afterSwap", localize);
