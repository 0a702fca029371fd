/** Makes a seat's only legal move for it, after a beat, if the player wants that. */

import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { load, save } from "../../lib/storage.js";
import { hasOnePerson, seatAt } from "../../table/state/selectors.js";

/** @import {Move} from "../../lib/protocol.js" */
/** @import {Model} from "../../table/contracts.js" */

/** Long enough to see whose turn it is, and why there is no choice. */
const BEAT_MS = 700;

export class AutoPlay {
  #timer = 0;
  /** @type {number | null} The position that the timer is for. */
  #seq = null;
  #againstBots = false;
  /** At a table over days the server makes such moves. */
  #isOffered = true;
  #play;
  #redraw;

  /**
   * @param {(move: Move) => void} play
   * @param {() => void} redraw
   */
  constructor(play, redraw) {
    this.#play = play;
    this.#redraw = redraw;
    document.addEventListener("visibilitychange", redraw);
  }

  /**
   * Starts or stops the wait. A hidden tab makes no move, and nor does one that a bot plays for.
   * @param {Model} model
   * @param {Move[]} legal The moves that are offered on screen.
   */
  update({ table, latest }, legal) {
    this.#againstBots = hasOnePerson(table);
    this.#isOffered = table.pace !== "days";
    const [move] = legal;
    const away = document.hidden || seatAt(table, table.you)?.stand_in;
    // The table itself passes for a seat that can do nothing else.
    const wanted = move && legal.length === 1 && move.type !== "pass" && !away && this.#isOn();
    const seq = wanted ? latest.seq : null;
    if (seq === this.#seq) return;
    this.#seq = seq;
    clearTimeout(this.#timer);
    if (wanted) this.#timer = window.setTimeout(() => this.#play(move), BEAT_MS);
  }

  get isWaiting() {
    return this.#seq !== null;
  }

  /** Returns the menu's switch, if the table has a use for it. */
  settings() {
    if (!this.#isOffered) return [];
    const box = element("input", { type: "checkbox", name: "auto-play" });
    box.checked = this.#isOn();
    box.addEventListener("change", () => {
      save(this.#key(), box.checked);
      this.#redraw();
    });
    const label = gettext("Play for me when I have only one move");
    return [element("label", { class: "menu-switch" }, box, label)];
  }

  #isOn() {
    return this.#isOffered && Boolean(load(this.#key()) ?? this.#againstBots);
  }

  #key() {
    return this.#againstBots ? "auto-play.bots" : "auto-play.people";
  }
}
