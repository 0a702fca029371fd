/** The foot of the table: the status line, the clock, and the buttons within a thumb's reach. */

import {
  disableBriefly,
  element,
  rebuildIfChanged,
  setAttributes,
  setText,
} from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** @import {Status} from "../contracts.js" */

const TOAST_MS = 5000;

export class Dock {
  #text = element("p", { class: "status", role: "status" }, gettext("Connecting…"));
  #toast = element("p", { class: "toast", role: "alert" });
  #toastTimer = 0;
  #buttons = element("div", { class: "button-row interlude" });
  #line;
  #controls;

  /**
   * @param {HTMLElement} clock
   * @param {HTMLElement} guide
   * @param {HTMLElement} controls The board's buttons.
   */
  constructor(clock, guide, controls) {
    this.#controls = controls;
    controls.hidden = true;
    this.#line = element("div", { class: "status-line" }, this.#text, clock, guide);
    const row = element("div", { class: "dock-row" }, controls, this.#buttons);
    this.node = element("div", { class: "dock" }, this.#toast, this.#line, row);
  }

  /**
   * @param {object} now
   * @param {string} now.prompt
   * @param {Status | null} now.status
   * @param {boolean} now.yours
   * @param {boolean} now.advised
   * @param {boolean} now.seated
   */
  draw({ prompt, status, yours, advised, seated }) {
    setText(this.#text, status?.text ?? prompt);
    setAttributes(this.#line, {
      "data-yours": yours,
      "data-advised": advised,
      "data-interlude": status?.kind ?? null,
    });
    const hadFocus = this.node.contains(document.activeElement);
    this.#controls.hidden = !seated || status !== null;
    this.#buttons.hidden = !this.#controls.hidden;
    const before = this.#buttons.querySelector("button");
    rebuildIfChanged(this.#buttons, [status?.kind, seated], () => {
      const watching = !seated && element("p", {}, gettext("You are watching."));
      return status?.buttons?.() ?? [watching];
    });
    const main = this.#buttons.querySelector("button");
    if (!main || main === before) return;
    if (main.textContent !== before?.textContent) disableBriefly(main);
    // Do not take the focus from a dialog or the chat: a typed space would press the button.
    const focusIsOnTable = document.activeElement?.matches("body, .felt *, .results");
    if (hadFocus || focusIsOnTable) main.focus();
  }

  /** @param {string} message */
  toast(message) {
    this.#toast.textContent = message;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = window.setTimeout(() => this.#toast.replaceChildren(), TOAST_MS);
  }

  /**
   * Sets the status line before the first state, when there is no model to draw from.
   * @param {string} text
   */
  setStatus(text) {
    setText(this.#text, text);
  }
}
