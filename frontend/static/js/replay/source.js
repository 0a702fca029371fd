/** Feeds a finished match's states to the shell, up to the move that the viewer asks for. */

import { errorMessage, getJson } from "../lib/api.js";
import { stepsTo } from "../table/state/playback.js";
import { isScored } from "../table/state/selectors.js";

/** @import {State, Table} from "../lib/protocol.js" */
/** @import {Listener, Source} from "../table/contracts.js" */

const BETWEEN_MOVES_MS = 450;
const BETWEEN_ROUNDS_MS = 3500;
const MOVES_IN_LOG = 30;
/** How many states the route gives at a time. */
const PAGE_SIZE = 200;

/** @implements {Source} */
export class ReplaySource {
  playing = false;
  /** How many times faster than a live table the moves are shown. */
  speed = 1;
  /** @type {State | null} */
  #shown = null;
  /** @type {Listener | null} */
  #listener = null;
  #catchingUp = false;
  #onShown = () => {};
  #endWait = () => {};
  #table;
  #states;

  /**
   * @param {Table} table As it was at the end.
   * @param {StateLoader} states
   * @param {{wanted: number, last: number}} moves
   */
  constructor(table, states, { wanted, last }) {
    this.#table = table;
    this.#states = states;
    this.targetSeq = wanted;
    this.lastSeq = last;
  }

  /** @param {Listener} listener */
  start(listener) {
    this.#listener = listener;
    this.#catchUp();
  }

  /** @param {number} seq */
  goTo(seq) {
    this.playing = false;
    this.targetSeq = Math.max(0, Math.min(seq, this.lastSeq));
    this.#catchUp();
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing) this.targetSeq = (this.targetSeq % Math.max(this.lastSeq, 1)) + 1;
    this.#catchUp();
  }

  play() {}

  proceed() {}

  markShown() {
    this.#onShown();
  }

  async #catchUp() {
    this.#endWait();
    this.#listener?.onPending([]);
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    try {
      while (this.#shown?.seq !== this.targetSeq) {
        await this.#show(await this.#states.upTo(this.targetSeq));
        if (this.playing && this.#shown?.seq === this.targetSeq) await this.#waitThenAdvance();
      }
    } catch (error) {
      this.targetSeq = this.#shown?.seq ?? this.targetSeq;
      this.#listener?.onRefusal(errorMessage(error));
    }
    this.playing = this.#catchingUp = false;
    this.#listener?.onPending([]);
  }

  async #waitThenAdvance() {
    if (this.targetSeq >= this.lastSeq) return;
    const view = this.#shown?.view;
    const ms = view && isScored(view) ? BETWEEN_ROUNDS_MS : BETWEEN_MOVES_MS;
    await new Promise((resolve) => {
      this.#endWait = () => resolve(undefined);
      setTimeout(resolve, ms / this.speed);
    });
    // Stop in a hidden tab, so that the viewer finds the match where they left it.
    if (document.hidden) this.playing = false;
    if (this.playing && this.#shown?.seq === this.targetSeq) this.targetSeq += 1;
  }

  /** @param {State[]} states The last is the one to show. */
  async #show(states) {
    const state = states.at(-1);
    const listener = this.#listener;
    if (!state || !listener) return;
    const isNext = this.#shown?.seq === state.seq - 1;
    const running = { ...this.#table, status: /** @type {const} */ ("playing"), result: null };
    this.#shown = state;
    if (!isNext) {
      // Land one move short, and then make the last move at once, so that it leaves its marks.
      const before = states.slice(0, -1);
      listener.onTable(running);
      listener.onJump(before.at(-1) ?? state, before.flatMap(stepsTo));
    }
    const tempo = isNext ? 1 / this.speed : 0;
    const steps = stepsTo(state).map((step) => ({ ...step, tempo }));
    if (steps.length > 0) {
      await new Promise((resolve) => {
        this.#onShown = () => resolve(undefined);
        listener.onState(state, steps);
      });
    }
    listener.onTable(state.seq === this.lastSeq ? this.#table : running);
  }
}

/** Fetches the states of a finished match, a page at a time. */
export class StateLoader {
  /** @type {Map<number, State[]>} By the seq of the first. */
  #pages = new Map();
  #url;

  /** @param {string} url The route, with its viewpoint. */
  constructor(url) {
    this.#url = url;
  }

  /**
   * Returns the state at `seq`, after those that the log needs.
   * @param {number} seq
   */
  async upTo(seq) {
    const from = Math.max(0, seq - MOVES_IN_LOG);
    const firsts = new Set([from, seq].map((end) => end - (end % PAGE_SIZE)));
    const pages = await Promise.all([...firsts].map((first) => this.#page(first)));
    return pages.flat().filter((state) => state.seq >= from && state.seq <= seq);
  }

  /** @param {number} first */
  async #page(first) {
    /** @type {State[]} */
    const states = this.#pages.get(first) ?? (await getJson(`${this.#url}&from=${first}`)).results;
    this.#pages.set(first, states);
    return states;
  }
}
