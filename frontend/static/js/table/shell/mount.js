/** Puts the shell, with the board of the page's game, into the page. */

import { GameTable } from "./game-table.js";

/** @import {Setup} from "./game-table.js" */

const root = /** @type {HTMLElement} */ (document.getElementById("table-root"));

/** The data attributes that the template puts on the table's root. */
export const pageData = root.dataset;

/** @param {Pick<Setup, "source" | "guide" | "api" | "replayId">} parts */
export async function mountTable(parts) {
  const { id = "", game, title = "", sprite = "", home = "/", rules = "", url = "" } = pageData;
  const { createBoard } = await import(`../../boards/${game}/board.js`);
  root.replaceChildren(
    new GameTable({
      ...parts,
      createBoard,
      links: {
        home,
        rules,
        logIn: pageData.logIn,
        next: pageData.next,
        onward: pageData.onward,
        extra: [...root.querySelectorAll("[data-ways] > *")],
        table: (other) => url.replace(id, other),
      },
      title,
      sprite,
      language: /** @type {Element} */ (root.querySelector("[data-language] > *")),
    }),
  );
}
