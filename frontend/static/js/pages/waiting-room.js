/**
 * Keeps the waiting room up to date. The socket says that something changed, and htmx fetches the
 * parts that show it. No part that can be typed in is among them.
 */

import { TableChat } from "../chat/table-chat.js";
import { TableApi } from "../lib/api.js";
import { Connection } from "../lib/connection.js";
import { gettext } from "../lib/i18n.js";
import { offerLink } from "../lib/share-link.js";
import { offerToNotify, prepareToSummon, summon } from "../lib/start-alert.js";
import { pledge } from "../seal/contribute.js";

const room = /** @type {HTMLElement} */ (document.querySelector(".room"));
const linkState = /** @type {HTMLElement} */ (room.querySelector(".link-state"));
const invitation = document.getElementById("invitation");
const chat = new TableChat();
const api = new TableApi(room.dataset.table ?? "", room.dataset.csrf ?? "");
let role = room.dataset.role;

/** @param {"lost" | "refused" | "failed" | null} trouble */
function tell(trouble) {
  linkState.textContent = (trouble && linkState.dataset[trouble]) ?? "";
}

/** @param {import("../lib/connection.js").Message} table */
function follow(table) {
  pledge(/** @type {any} */ (table), api);
  const seatedRole = table.you === table.host ? "host" : "player";
  const newRole = table.you === null ? "visitor" : seatedRole;
  if (table.status !== "open" || (newRole === "visitor") !== (role === "visitor")) {
    connection.close();
    // Not a reload, which would post a refused form again.
    const go = () => location.replace(room.dataset.url ?? "");
    if (table.status === "playing" && table.you !== null) {
      summon(gettext("Your match has started!"), go);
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
    if (message.type === "table") follow(message);
    else chat.onMessage(message);
  },
  onLink: (link) => {
    tell(link === "lost" || link === "refused" ? link : null);
    chat.onLink(link, connection);
  },
});

room.addEventListener("click", (event) => {
  const question = event.target instanceof HTMLElement && event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});
room.addEventListener("htmx:sendError", () => tell("failed"));
room.addEventListener("htmx:responseError", () => tell("failed"));
room.addEventListener("htmx:afterOnLoad", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.successful) tell(null);
});

if (invitation) offerLink(invitation);
if (role !== "visitor") prepareToSummon();
offerToNotify(room);
room.querySelector("#chat")?.append(chat);
