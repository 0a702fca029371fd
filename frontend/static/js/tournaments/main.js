/** Starts the tournament pages, and runs their countdowns, time zone default and confirmations. */

import { chooseOwnTimeZone } from "../lib/own-time-zone.js";
import { LivePart } from "./live-part.js";
import { turnPages } from "./projector.js";
import { fetchTableFiles } from "./table-files.js";

const HOUR = 3600;

/** @type {WeakMap<Element, number>} Set from the seconds left, as a device's clock may be wrong. */
const deadlines = new WeakMap();

function updateCountdowns() {
  for (const timer of document.querySelectorAll(".countdown")) {
    const now = Date.now() / 1000;
    const end = deadlines.get(timer) ?? now + Number(timer.getAttribute("data-seconds"));
    deadlines.set(timer, end);
    const left = Math.max(0, Math.ceil(end - now));
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    timer.toggleAttribute("hidden", left >= HOUR && !timer.hasAttribute("data-always"));
    timer.lastElementChild?.replaceChildren(clock);
  }
}

/** @param {SubmitEvent} event */
function confirmSubmit(event) {
  const question = event.target instanceof HTMLFormElement && event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}

chooseOwnTimeZone();
updateCountdowns();
setInterval(updateCountdowns, 500);
document.addEventListener("htmx:afterSwap", updateCountdowns);
// Capture, so that send-once.js sees that the submit was cancelled.
document.addEventListener("submit", confirmSubmit, { capture: true });
if (document.querySelector("[data-watch]")) {
  const live = new LivePart();
  if (document.body.classList.contains("projector")) turnPages(live);
}
fetchTableFiles();
