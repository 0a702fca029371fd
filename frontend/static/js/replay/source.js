/** A finished match as a source: it follows the move that the viewer wants to see. */

import { getJson, messageOf } from "../lib/api.js";
import { stepsTo } from "../table/state/playback.js";
import { isScored } from "../table/state/selectors.js";

/** @import {State, Table} from "../lib/protocol.js" */
/** @import {Listener, Source} from "../table/contracts.js" */

const BETWEEN_MOVES_MS = 450;
const BETWEEN_ROUNDS_MS = 3500;
const MOVES_RETOLD = 30;
/** How many states the route gives at a time. */
const STRETCH = 200;

/** @implements {Source} */
export class ReplaySource {
  playing = false;
  /** @type {State | null} */
  #shown = null;
  /** @type {Listener | null} */
  #listener = null;
  #following = false;
  #onShown = () => {};
  #wake = () => {};
  #table;
  #states;

  /**
   * @param {Table} table As it was at the end.
   * @param {States} states
   * @param {{wanted: number, last: number}} moves
   */
  constructor(table, states, { wanted, last }) {
    this.#table = table;
    this.#states = states;
    this.wanted = wanted;
    this.last = last;
  }

  /** @param {Listener} listener */
  start(listener) {
    this.#listener = listener;
    this.#follow();
  }

  /** @param {number} seq */
  goTo(seq) {
    this.playing = false;
    this.wanted = Math.max(0, Math.min(seq, this.last));
    this.#follow();
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing) this.wanted = (this.wanted % Math.max(this.last, 1)) + 1;
    this.#follow();
  }

  play() {}

  proceed() {}

  markShown() {
    this.#onShown();
  }

  async #follow() {
    this.#wake();
    this.#listener?.onPending([]);
    if (this.#following) return;
    this.#following = true;
    try {
      while (this.#shown?.seq !== this.wanted) {
        await this.#show(await this.#states.upTo(this.wanted));
        if (this.playing && this.#shown?.seq === this.wanted) await this.#playOn();
      }
    } catch (error) {
      this.wanted = this.#shown?.seq ?? this.wanted;
      this.#listener?.onRefusal(messageOf(error));
    }
    this.playing = this.#following = false;
    this.#listener?.onPending([]);
  }

  async #playOn() {
    if (this.wanted >= this.last) return;
    const view = this.#shown?.view;
    const ms = view && isScored(view) ? BETWEEN_ROUNDS_MS : BETWEEN_MOVES_MS;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(resolve, ms);
    });
    // Nobody is watching, and the match should be where they left it.
    if (document.hidden) this.playing = false;
    if (this.playing && this.#shown?.seq === this.wanted) this.wanted += 1;
  }

  /** @param {State[]} states The last is the one to show. */
  async #show(states) {
    const state = states.at(-1);
    const listener = this.#listener;
    if (!state || !listener) return;
    const isNext = this.#shown?.seq === state.seq - 1;
    const running = /** @type {const} */ ({ status: "playing", result: null });
    const table = state.seq === this.last ? this.#table : { ...this.#table, ...running };
    this.#shown = state;
    if (isNext) {
      await new Promise((resolve) => {
        this.#onShown = () => resolve(undefined);
        listener.onState(state, stepsTo(state));
      });
    }
    listener.onTable(table);
    if (!isNext) listener.onJump(state, states.slice(-MOVES_RETOLD).flatMap(stepsTo));
  }
}

/** Fetches the states of a finished match, a page at a time. */
export class States {
  /** @type {Map<number, State[]>} By the seq of the first. */
  #stretches = new Map();
  #url;

  /** @param {string} url The route, with its viewpoint. */
  constructor(url) {
    this.#url = url;
  }

  /**
   * The state after a move, last, and some of those before it.
   * @param {number} seq
   */
  async upTo(seq) {
    const first = seq - (seq % STRETCH);
    /** @type {State[]} */
    const states =
      this.#stretches.get(first) ?? (await getJson(`${this.#url}&from=${first}`)).results;
    this.#stretches.set(first, states);
    return states.slice(0, seq - first + 1);
  }
}
