/** Keeps the pad in the browser's storage, after every tap, and follows other tabs. */

import { load, save } from "../lib/storage.js";

/** @import {Letter} from "./outbox.js" */
/** @import {Match, Options} from "./scoring.js" */

/**
 * @typedef {object} Draft The round that is being entered or corrected.
 * @property {number} index
 * @property {string[]} typed By seat.
 * @property {number | null} seat Null while the caller is asked for.
 * @property {boolean} replaces Whether the next key begins the seat's number anew.
 * @property {boolean} isOpen
 *
 * @typedef {object} Pad
 * @property {{game: string, names: string[], options: Record<string, Options>}} setup
 * @property {string[]} known The names of earlier matches, latest first.
 * @property {Match | null} match
 * @property {Draft | null} draft
 * @property {Record<string, Letter>} outbox By key, the matches that their clubs have yet to get.
 */

const KEY = "pad";

const BLANK = { setup: { game: "", names: [], options: {} }, known: [], match: null, draft: null };

/** @returns {Pad} */
const read = () => ({ ...BLANK, outbox: {}, ...load(KEY) });

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Store {
  pad = read();
  /** False once the storage has refused to keep a change. */
  isKept = true;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const follow = () => {
      if (this.isKept) this.pad = read();
      onChange();
    };
    window.addEventListener("storage", ({ key }) => key?.endsWith(`.${KEY}`) && follow());
    // A page that comes back from the browser's history has missed the other tabs' changes.
    window.addEventListener("pageshow", follow);
  }

  /** @param {Partial<Pad>} change */
  update(change) {
    this.pad = { ...this.pad, ...change };
    save(KEY, this.pad);
    this.isKept = JSON.stringify(load(KEY)) === JSON.stringify(this.pad);
    this.#onChange();
  }
}
