/** Tracks the cards as they lie on screen, which trails the newest state during animations. */

import { isScored } from "../../table/state/selectors.js";
import { viewOf } from "./game.js";

/** @import {Icon} from "../../lib/icons.js" */
/** @import {Place, State} from "../../lib/protocol.js" */
/** @import {CardEvent, Face, Tag} from "./game.js" */

/**
 * @typedef {object} Card
 * @property {Face | null} face
 * @property {boolean} [inFlight] Room has been made for it, but it has not landed.
 * @property {boolean} [fresh] Drawn since its owner last played.
 * @property {boolean} [picked] The one of several equal cards that its owner tapped.
 */

export const STOCK = "stock";
export const PILE = "discard";

/** @param {Place} place */
export function keyOf({ at, seat }) {
  return seat === undefined ? at : `${at}:${seat}`;
}

export class Scene {
  /** @type {Card[][]} */
  hands = [];
  /** @type {(Face | null)[]} The card in front of each seat. */
  table = [];
  /** @type {Face | null} The top of the pile, if it is known. */
  top = null;
  pile = 0;
  stock = 0;
  /** @type {number | null} The seat whose faces show. */
  you = null;
  /** @type {Map<string, Icon>} The places that the last move touched. */
  marks = new Map();
  /** @type {Map<string, Tag>} */
  stamps = new Map();
  /** @type {Map<number, Face>} By seat: the card that it has lost, until it plays another. */
  lost = new Map();
  /** @type {Face[][] | null} Every hand, once the round is over and they have been turned up. */
  turned = null;
  /** How many cards the deal itself laid on the pile. */
  #dealtToPile = 0;

  /**
   * Lays the cards as the state has them. Existing cards are reused, to keep nodes and focus.
   * @param {State} state
   */
  syncTo(state) {
    const view = viewOf(state);
    this.you = state.seat;
    this.hands = view.hands.map((_, seat) => this.handIn(state, seat));
    this.table = view.hands.map((_, seat) => view.table?.[seat] ?? null);
    this.turned = isScored(view) ? view.hands : null;
    this.stock = view.stock;
    this.#dealtToPile = view.fox ? 1 : 0;
    this.pile = view.discards ?? this.#dealtToPile;
    if (view.fox !== undefined) this.top = view.fox;
  }

  /**
   * @param {State} state
   * @param {number} seat
   * @returns {Card[]}
   */
  handIn(state, seat) {
    const held = [...(this.hands[seat] ?? [])];
    return (viewOf(state).hands[seat] ?? []).map((seen) => {
      const face = seat === state.seat ? seen : null;
      const index = held.findIndex((card) => card.face === face);
      return index < 0 ? { face } : /** @type {Card} */ (held.splice(index, 1)[0]);
    });
  }

  /**
   * Undoes events. Your own hand stays as it is, since no event says which card you drew.
   * @param {CardEvent[]} events
   */
  rewind(events) {
    if (events.length > 0) this.turned = null;
    for (const { kind, from, to, card = null } of [...events].reverse()) {
      if (kind === "deal") return this.clear();
      if (kind === "refill") [this.pile, this.stock] = [this.stock, 0];
      else if (from && to) {
        this.#adjust(to, -1, null);
        this.#adjust(from, 1, card);
      }
    }
  }

  /** Gathers all cards into the stock. */
  clear() {
    this.stock += this.hands.flat().length + this.pile;
    this.hands = this.hands.map(() => []);
    this.table = this.table.map(() => null);
    this.top = this.turned = null;
    this.pile = 0;
    this.lost.clear();
  }

  /**
   * @param {Place} place
   * @param {1 | -1} change
   * @param {Face | null} face What lies there afterwards.
   */
  #adjust({ at, seat = 0 }, change, face) {
    if (at === "table") this.table[seat] = face;
    else if (at === STOCK) this.stock += change;
    else if (at === PILE) {
      this.pile = Math.max(this.pile + change, this.#dealtToPile);
      this.top = null;
    } else if (seat === this.you) return;
    else if (change > 0) this.hands[seat]?.push({ face: null });
    else this.hands[seat]?.pop();
  }
}

/**
 * @param {State} state
 * @param {CardEvent[]} since
 */
export function sceneBefore(state, since) {
  const scene = new Scene();
  scene.syncTo(state);
  scene.rewind(since);
  return scene;
}
