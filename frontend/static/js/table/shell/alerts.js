/** Draws attention to your turn, your last seconds, the end of the match and a suggested move. */

import { gettext, ngettext } from "../../lib/i18n.js";
import { celebrate } from "../../lib/on-demand.js";
import { bareTitle, setTitle } from "../../lib/title.js";
import { isOver } from "../state/selectors.js";
import { winnersOf, winnerText } from "./results.js";

/** @import {Sounds} from "../../lib/sounds.js" */
/** @import {Model} from "../contracts.js" */
/** @import {Log} from "./log.js" */

export class Alerts {
  #pageTitle = bareTitle();
  #wasYours = false;
  /** Starts as true, so that a match that is over when the page opens plays no sound. */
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
  alertTurn(yours) {
    const title = this.#pageTitle;
    setTitle(yours ? gettext("Your turn! %(title)s", { title }) : title);
    if (yours && !this.#wasYours) this.#sounds.play("turn");
    this.#wasYours = yours;
  }

  /** @param {number} seconds */
  alertLowTime(seconds) {
    this.#sounds.play("tick");
    if (seconds !== 5) return;
    this.#log.say(ngettext("%(count)s second left", "%(count)s seconds left", seconds));
  }

  /**
   * Logs and celebrates the winner once the table says so, since a forfeit can change who won.
   * @param {Model} model
   */
  alertEnd(model) {
    const settled = isOver(model) && model.table.status !== "playing" && model.coming.length === 0;
    if (settled && !this.#wasSettled) {
      this.#log.write([winnerText(model)]);
      const winners = winnersOf(model);
      const own = winners.find(({ seat }) => seat === model.table.you);
      this.#sounds.play(own ? "fanfare" : "finish");
      if (winners.length > 0) celebrate(own ? 90 : 30, (own ?? winners[0])?.colour);
    }
    this.#wasSettled = settled;
  }
}

export class SuggestionFocus {
  /** @type {HTMLElement | null} */
  #marked = null;
  #table;

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#table = table;
  }

  /** Focuses a newly suggested card or button, so that it is spoken and Enter plays it. */
  update() {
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
