/** The hint button of a live table. A hint is shown until the next move. */

import { errorMessage } from "../../lib/api.js";
import { setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { iconButton } from "../../lib/icons.js";
import { isTableShortcut } from "../board-kit/keyboard.js";
import { canPlay, isOver } from "../state/selectors.js";

/** @import {TableApi} from "../../lib/api.js" */
/** @import {Move} from "../../lib/protocol.js" */
/** @import {Advice, Desk, Guide, Model} from "../contracts.js" */

/** @implements {Guide} */
export class Hints {
  node = iconButton("hint", gettext("Hint"), () => this.#fetchHint());
  /** @type {{seq: number, move: Move, why: string} | null} */
  #hint = null;
  /** @type {Desk | null} */
  #desk = null;
  #loading = false;
  #api;

  /** @param {TableApi} api */
  constructor(api) {
    this.#api = api;
    setAttributes(this.node, { hidden: true, "aria-keyshortcuts": "H" });
  }

  /** @param {Desk} desk */
  start(desk) {
    this.#desk = desk;
    document.addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() === "h" && isTableShortcut(event) && !event.repeat)
        this.node.click();
    });
  }

  /**
   * @param {Model} model
   * @returns {Advice | null}
   */
  advise(model) {
    const { table, latest, coming, pending } = model;
    const offered = table.hints && table.you !== null && !isOver(model);
    const settled = coming.length === 0 && pending.length === 0;
    const available = offered && canPlay(model) && settled && latest.legal.length > 0;
    setAttributes(this.node, { hidden: !offered, "aria-disabled": !available || this.#loading });
    const hint = this.#hint;
    return available && hint?.seq === latest.seq ? { move: hint.move, text: hint.why } : null;
  }

  /** @returns {[string, string][]} */
  keys() {
    return this.node.hidden ? [] : [["H", gettext("Hint")]];
  }

  async #fetchHint() {
    this.#hint = null;
    this.#loading = true;
    this.#desk?.redraw();
    try {
      const { seq, move, why } = await this.#api.post("hint");
      this.#hint = { seq, move, why };
    } catch (error) {
      this.#desk?.toast(errorMessage(error));
    }
    this.#loading = false;
    this.#desk?.redraw();
  }
}
