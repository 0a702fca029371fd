/** Starts a live table: the board of its game, in the shell, fed by the socket. */

import { TableApi } from "./api.js";
import { GameTable } from "./game-table.js";
import { Hints } from "./hints.js";
import { LiveSource } from "./live-source.js";

const root = /** @type {HTMLElement} */ (document.getElementById("table-root"));
const page = /** @type {Record<string, string>} */ (root.dataset);
const {
  id = "",
  game,
  title = "",
  sprite = "",
  home = "/",
  rules = "",
  url = "",
  csrf = "",
} = page;
const { createBoard } = await import(`../boards/${game}/board.js`);
const api = new TableApi(id, csrf);

root.replaceChildren(
  new GameTable({
    source: new LiveSource(id),
    createBoard,
    guide: new Hints(api),
    api,
    links: { home, rules, table: (other) => url.replace(id, other) },
    title,
    sprite,
    language: /** @type {Element} */ (root.querySelector("[data-language] > *")),
  }),
);
