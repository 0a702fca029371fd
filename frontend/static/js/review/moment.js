/** A position from a review. It takes tries until one is nearly as good as the best. */

import { button } from "../lib/dom.js";
import { stepsTo } from "../table/state/playback.js";

/** @import {Move, State, Table} from "../lib/protocol.js" */
/** @import {Advice, Guide, Listener, Source} from "../table/contracts.js" */

/**
 * @typedef {object} Script
 * @property {Table} table
 * @property {State[]} states The round so far. The last is the position.
 * @property {Move} played
 * @property {Move} best
 * @property {Move[]} good_moves
 * @property {string} why
 * @property {Record<"task" | "played" | "other" | "right" | "nearly" | "show", string>} lines
 */

export class Moment {
  /** @type {Listener | null} */
  #listener = null;
  /** @type {"trying" | "shown" | "solved"} */
  #stage = "trying";
  #script;
  #endButtons;
  #text;

  /**
   * @param {Script} script
   * @param {Element[]} endButtons
   */
  constructor(script, endButtons) {
    this.#script = script;
    this.#endButtons = endButtons;
    this.#text = script.lines.task;
    const node = button(script.lines.show, () => this.#say("shown", script.why), { name: "show" });
    /** @type {Guide} */
    this.guide = { node, start: () => {}, advise: () => this.#advise(), keys: () => [] };
    /** @type {Source} */
    this.source = {
      start: (listener) => this.#start(listener),
      play: (move) => this.#judge(move),
      proceed: () => {},
      markShown: () => {},
    };
  }

  /** @param {Listener} listener */
  #start(listener) {
    const { table, states } = this.#script;
    this.#listener = listener;
    listener.onTable(table);
    listener.onJump(/** @type {State} */ (states.at(-1)), states.flatMap(stepsTo));
  }

  /** @param {Move} move */
  #judge(move) {
    const { best, good_moves, played, why, lines } = this.#script;
    if (isSame(move, best)) this.#say("solved", `${lines.right} ${why}`);
    else if (good_moves.some((one) => isSame(move, one)))
      this.#say("solved", `${lines.nearly} ${why}`);
    else this.#say("trying", isSame(move, played) ? lines.played : lines.other);
  }

  /**
   * @param {"trying" | "shown" | "solved"} stage
   * @param {string} text
   */
  #say(stage, text) {
    this.#stage = stage;
    this.#text = text;
    this.guide.node.hidden = stage !== "trying";
    this.#listener?.onPending([]);
  }

  /** @returns {Advice} */
  #advise() {
    const text = this.#text;
    if (this.#stage !== "solved") {
      return { move: this.#stage === "shown" ? this.#script.best : null, text };
    }
    return {
      move: this.#script.best,
      text,
      interlude: { kind: "solved", text, buttons: () => this.#endButtons },
    };
  }
}

/**
 * A swap can name its two cards in either order, and a card's suit never matters.
 * @param {Move} one
 * @param {Move} other
 */
function isSame(one, other) {
  /** @param {Move} move */
  const key = ({ type, card, owner, slot, other_owner, other_slot }) =>
    `${type} ${String(card).replace(/[CDHS]$/, "")} ${[`${owner}:${slot}`, `${other_owner}:${other_slot}`].sort()}`;
  return key(one) === key(other);
}
