/** The envelope in the page's header or the table's top bar, and the dialog that it opens. */

import { setText } from "../lib/dom.js";
import { fromTemplate } from "./cards.js";

export class Inbox {
  #button;
  #dialog;

  /**
   * @param {ParentNode} root Has the templates.
   * @param {() => void} onToggle Called when the dialog has opened or closed.
   */
  constructor(root, onToggle) {
    this.#button = fromTemplate(root, "envelope");
    this.#dialog = /** @type {HTMLDialogElement} */ (fromTemplate(root, "inbox"));
    this.list = /** @type {Element} */ (this.#dialog.querySelector("[data-list]"));
    this.#button.addEventListener("click", () => {
      document.body.append(this.#dialog);
      this.#dialog.showModal();
      onToggle();
    });
    this.#dialog.addEventListener("close", () => {
      this.#dialog.remove();
      onToggle();
    });
    // A table's top bar comes when its scripts have loaded.
    const table = document.getElementById("table-root");
    if (table) new MutationObserver(() => this.#place()).observe(table, { childList: true });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  close() {
    this.#dialog.close();
  }

  /**
   * @param {number} count How many notices it holds.
   * @param {boolean} hasNews Whether any of them has not been put off.
   */
  draw(count, hasNews) {
    setText(/** @type {Element} */ (this.#button.querySelector("b")), String(count));
    this.#button.toggleAttribute("data-news", hasNews);
    this.#button.hidden = count === 0;
    this.#place();
  }

  #place() {
    if (this.#button.hidden) this.#button.remove();
    else if (!this.#button.isConnected) {
      document.querySelector(".top-title, .site-header .brand")?.after(this.#button);
    }
  }
}
