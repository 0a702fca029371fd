/** The states of a finished match, fetched a stretch at a time. */

import { getJson } from "../lib/api.js";

/** @import {State} from "../lib/protocol.js" */

/** As many as the route gives at a time. */
const STRETCH = 200;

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
