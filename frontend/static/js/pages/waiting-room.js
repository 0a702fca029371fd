/**
 * Keeps the waiting room up to date. The socket says that something changed, and htmx fetches the
 * parts that show it. Parts with form fields are not among them.
 */

import { TableChat } from "../chat/table-chat.js";
import { TableApi } from "../lib/api.js";
import { Connection } from "../lib/connection.js";
import { gettext } from "../lib/i18n.js";
import { enableLinkSharing } from "../lib/share-link.js";
import { alertMatchStart, enableNotifyButtons, prepareStartAlert } from "../lib/start-alert.js";
import { contributeToSeal } from "../seal/contribute.js";

const room = /** @type {HTMLElement} */ (document.querySelector(".room"));
const connectionNote = /** @type {HTMLElement} */ (room.querySelector(".link-state"));
const invitation = document.getElementById("invitation");
const chat = new TableChat();
const api = new TableApi(room.dataset.table ?? "");
let role = room.dataset.role;

/** @param {"lost" | "refused" | "failed" | null} problem */
function showProblem(problem) {
  connectionNote.textContent = (problem && connectionNote.dataset[problem]) ?? "";
}

/** @param {import("../lib/connection.js").Message} table */
function onTable(table) {
  contributeToSeal(/** @type {any} */ (table), api);
  const seatedRole = table.you === table.host ? "host" : "player";
  const newRole = table.you === null ? "visitor" : seatedRole;
  if (table.status !== "open" || (newRole === "visitor") !== (role === "visitor")) {
    connection.close();
    // Replace the page, since a reload would post a refused form again.
    const go = () => location.replace(room.dataset.url ?? "");
    if (table.status === "playing" && table.you !== null) {
      alertMatchStart(gettext("Your match has started!"), room.dataset.url ?? "", go);
    } else go();
    return;
  }
  if (newRole !== role) document.body.dispatchEvent(new Event("role-changed"));
  role = newRole;
  document.body.dispatchEvent(new Event("table-changed"));
}

const connection = new Connection({
  path: () => `/ws/tables/${room.dataset.table}/?page=1`,
  onMessage: (message) => {
    if (message.type === "table") onTable(message);
    else chat.onMessage(message);
  },
  onLink: (link) => {
    const problem = link === "unwell" ? "lost" : link;
    showProblem(problem === "lost" || problem === "refused" ? problem : null);
    chat.onLink(link, connection);
  },
});

room.addEventListener("click", (event) => {
  const question = event.target instanceof HTMLElement && event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});
room.addEventListener("htmx:sendError", () => showProblem("failed"));
room.addEventListener("htmx:responseError", () => showProblem("failed"));
room.addEventListener("htmx:afterOnLoad", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.successful) showProblem(null);
});
room.addEventListener("htmx:afterSettle", (event) => {
  // A refused setting must be seen, also when it is Start that it holds up.
  const isAnswer =
    event.target instanceof Element && event.target.matches("#seating-error, #settings-state");
  if (isAnswer) room.querySelector("#settings-fold:has(.error)")?.setAttribute("open", "");
});

// A wide screen has room for what a phone folds away.
if (matchMedia("(min-width: 52rem)").matches) {
  for (const fold of room.querySelectorAll("[data-open-if-wide]")) fold.setAttribute("open", "");
}
if (invitation) enableLinkSharing(invitation);
if (role !== "visitor") prepareStartAlert();
enableNotifyButtons(room);
room.querySelector("#chat")?.append(chat);
