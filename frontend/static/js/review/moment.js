/** A position from a review. It takes tries until one is nearly as good as the best, and makes it. */

import { button } from "../lib/dom.js";
import { stepsTo } from "../table/state/playback.js";

/** @import {Move, State, Table} from "../lib/protocol.js" */
/** @import {Advice, Guide, Listener, Model, Source} from "../table/contracts.js" */

/**
 * @typedef {object} Script
 * @property {Table} table
 * @property {State[]} states The round so far. The last is the position.
 * @property {State[]} outcomes The position after each move that may be right.
 * @property {Move} played
 * @property {Move} best
 * @property {Move[]} good_moves
 * @property {string} why
 * @property {Record<"task" | "played" | "other" | "right" | "nearly" | "show", string>} lines
 */

/** @typedef {"trying" | "shown" | "nearly" | "solved"} Stage */

export class Moment {
  /** @type {Listener | null} */
  #listener = null;
  /** @type {Stage} */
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
    const node = button(script.lines.show, () => this.#showBest(), { name: "show" });
    /** @type {Guide} */
    this.guide = { node, start: () => {}, advise: (model) => this.#advise(model), keys: () => [] };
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
    this.#listener = listener;
    listener.onTable(this.#script.table);
    this.#layPosition();
  }

  #layPosition() {
    const { states } = this.#script;
    this.#listener?.onJump(/** @type {State} */ (states.at(-1)), states.flatMap(stepsTo));
  }

  /** Points at the best move, after taking back one that was nearly as good. */
  #showBest() {
    if (this.#stage === "nearly") this.#layPosition();
    this.#say("shown", this.#script.why);
  }

  /** @param {Move} move */
  #judge(move) {
    const { best, good_moves, outcomes, played, why, lines } = this.#script;
    if (isSame(move, best)) this.#say("solved", `${lines.right} ${why}`);
    else if (good_moves.some((one) => isSame(move, one))) this.#say("nearly", lines.nearly);
    else return this.#say("trying", isSame(move, played) ? lines.played : lines.other);
    const after = outcomes.find(
      ({ move: made }) => made && isSame(move, made) && made.card === move.card,
    );
    if (after) this.#listener?.onState(after, stepsTo(after));
  }

  /**
   * @param {Stage} stage
   * @param {string} text
   */
  #say(stage, text) {
    this.#stage = stage;
    this.#text = text;
    this.#listener?.onPending([]);
  }

  /**
   * @param {Model} model
   * @returns {Advice}
   */
  #advise({ coming }) {
    const [stage, text] = [this.#stage, this.#text];
    // A move can be taken back only once its cards have landed.
    this.guide.node.hidden = !(stage === "trying" || (stage === "nearly" && coming.length === 0));
    if (stage === "trying") return { move: null, text };
    if (stage === "shown") return { move: this.#script.best, text };
    const interlude = { kind: "solved", text, buttons: () => this.#endButtons };
    return { move: null, text, interlude };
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
