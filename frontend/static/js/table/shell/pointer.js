/** Makes a board's mark on the suggested move known to keyboards and screen readers too. */

import { gettext } from "../../lib/i18n.js";

export class Pointer {
  /** @type {HTMLElement | null} */
  #marked = null;
  #table;

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#table = table;
  }

  /** The focus goes to each new mark, so that its name is spoken and Enter follows the advice. */
  follow() {
    const marked = /** @type {HTMLElement | null} */ (
      this.#table.querySelector("[data-suggested]")
    );
    if (marked === this.#marked) return;
    this.#marked?.removeAttribute("aria-description");
    this.#marked = marked;
    marked?.setAttribute("aria-description", gettext("Suggested"));
    if (!document.querySelector("dialog[open]")) marked?.focus({ preventScroll: true });
  }
}
