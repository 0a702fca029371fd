/** The foot of the table: the last move, the status line, the clock, and the buttons in a thumb's reach. */

import {
  disableBriefly,
  element,
  rebuildIfChanged,
  setAttributes,
  setText,
} from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

/** @import {Status} from "../contracts.js" */
/** @import {Watching} from "./table-changes.js" */

const TOAST_MS = 5000;

export class Dock {
  /** The live region speaks the same words. */
  #lastMove = element("span");
  #text = element("p", { class: "status", role: "status" }, gettext("Connecting…"));
  #toast = element("p", { class: "toast", role: "alert" });
  #toastTimer = 0;
  #buttons = element("div", { class: "button-row interlude" });
  #line;
  #controls;
  #logInUrl;

  /**
   * @param {HTMLElement} clock
   * @param {HTMLElement} guide
   * @param {HTMLElement} controls The board's buttons.
   * @param {string} logInUrl
   */
  constructor(clock, guide, controls, logInUrl) {
    this.#logInUrl = logInUrl;
    this.#controls = controls;
    controls.hidden = true;
    this.#line = element("div", { class: "status-line" }, this.#text, clock, guide);
    const row = element("div", { class: "dock-row" }, controls, this.#buttons);
    const lastMove = element("p", { class: "last-move" }, this.#lastMove);
    this.node = element("div", { class: "dock" }, this.#toast, lastMove, this.#line, row);
  }

  /**
   * @param {object} now
   * @param {string} now.prompt
   * @param {Status | null} now.status
   * @param {boolean} now.yours
   * @param {boolean} now.advised
   * @param {string} now.lastMove
   * @param {Watching | null} now.watching Takes the place of the buttons, if you have no seat.
   */
  draw({ prompt, status, yours, advised, lastMove, watching }) {
    setText(this.#lastMove, lastMove);
    setText(this.#text, status?.text ?? prompt);
    setAttributes(this.#line, {
      "data-yours": yours,
      "data-advised": advised,
      "data-interlude": status?.kind ?? null,
    });
    const hadFocus = this.node.contains(document.activeElement);
    this.#controls.hidden = watching !== null || status !== null;
    this.#buttons.hidden = !this.#controls.hidden;
    const before = this.#buttons.querySelector("button");
    rebuildIfChanged(
      this.#buttons,
      [status?.kind, watching],
      () => status?.buttons?.() ?? (watching ? this.#watchingParts(watching) : []),
    );
    const main = this.#buttons.querySelector("button");
    if (!main || main === before) return;
    if (main.textContent !== before?.textContent) disableBriefly(main);
    // Do not take the focus from a dialog or the chat: a typed space would press the button.
    const focusIsOnTable = document.activeElement?.matches("body, .felt *, .results *");
    if (hadFocus || focusIsOnTable) main.focus();
  }

  /** @param {Watching} watching */
  #watchingParts({ text, canLogIn }) {
    const link = { class: "button primary", href: this.#logInUrl };
    return [element("p", {}, text), canLogIn && element("a", link, gettext("Log in"))];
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
