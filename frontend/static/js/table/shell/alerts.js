/** Calls attention to what matters: your turn, your last seconds, and the end of the match. */

import { gettext, ngettext } from "../../lib/i18n.js";
import { canPlay, isOver } from "../state/selectors.js";
import { verdict } from "./results.js";

/** @import {Model} from "../contracts.js" */
/** @import {Log} from "./log.js" */
/** @import {Sounds} from "../../lib/sounds.js" */

/** @param {Model | null} model */
export function awaitsYou(model) {
  return model !== null && canPlay(model) && model.latest.legal.length > 0;
}

export class Herald {
  #pageTitle = document.title;
  #wasYours = false;
  /** A match that is over when the page opens needs no fanfare. */
  #wasSettled = true;
  #log;
  #sounds;

  /**
   * @param {Log} log
   * @param {Sounds} sounds
   */
  constructor(log, sounds) {
    this.#log = log;
    this.#sounds = sounds;
  }

  /** @param {boolean} yours */
  tellOfTurn(yours) {
    const title = this.#pageTitle;
    document.title = yours ? gettext("Your turn! %(title)s", { title }) : title;
    if (yours && !this.#wasYours) this.#sounds.play("turn");
    this.#wasYours = yours;
  }

  /** @param {number} seconds */
  warn(seconds) {
    this.#sounds.play("tick");
    if (seconds !== 5) return;
    this.#log.say(ngettext("%(count)s second left", "%(count)s seconds left", seconds));
  }

  /**
   * Waits for the table's word, which follows the last state: a forfeit changes the winner.
   * @param {Model} model
   */
  tellOfEnd(model) {
    const settled = isOver(model) && model.table.status !== "playing" && model.coming.length === 0;
    if (settled && !this.#wasSettled) {
      this.#log.write([verdict(model)]);
      this.#sounds.play("finish");
    }
    this.#wasSettled = settled;
  }
}
