/** Tracks the cards as they lie on screen, which trails the newest state during animations. */

import { DISCARD, HAND_SIZE, keyOf, STOCK, slotKey } from "./view.js";

/** @import {Icon} from "../../lib/icons.js" */
/** @import {TableEvent} from "../../lib/protocol.js" */
/** @import {FoxView} from "./view.js" */

/**
 * @typedef {object} Card
 * @property {number | null} face Null if the view hides it.
 * @property {{face: number, untilTapped: boolean, seq: number}} [held] A face kept up to be
 *   read, and the move that showed it.
 * @property {boolean} [penalty]
 */

export class Scene {
  /** @type {Map<string, Card>} By place. Of the discard pile, only the top. */
  cards = new Map();
  /** @type {Map<string, Icon>} What the latest move did at each place that it touched. */
  marks = new Map();
  /** @type {number[]} How many slots each seat has. */
  sizes = [];
  stock = 0;
  discards = 0;
  sour = false;

  /** @param {FoxView} view */
  syncTo(view) {
    const before = this.cards;
    this.cards = new Map();
    /** @type {(key: string, seen: number | "?" | null, penalty?: boolean) => void} */
    const lay = (key, seen, penalty = false) => {
      if (seen === null) return;
      const card = before.get(key) ?? { face: null, penalty };
      card.face = seen === "?" ? null : seen;
      if (view.phase === "over") card.held = undefined;
      this.cards.set(key, card);
    };
    view.hands.forEach((hand, seat) => {
      for (const [slot, seen] of hand.entries()) lay(slotKey(seat, slot), seen, slot >= HAND_SIZE);
    });
    lay(DISCARD, view.discard_top);
    lay(`drawn:${view.turn}`, view.drawn);
    this.sizes = view.hands.map((hand) => Math.max(HAND_SIZE, hand.length));
    this.stock = view.stock;
    this.discards = view.discards;
    this.sour = view.sour;
  }

  /**
   * Undoes events, so that they can be animated. It turns no hidden face up.
   * @param {TableEvent[]} events
   */
  rewind(events) {
    if (events.length === 0) return;
    const groups = groupSimultaneous(events).reverse();
    for (const group of groups) {
      const trips = group.flatMap(({ from, to }) => (from && to ? [{ from, to }] : []));
      for (const { to } of trips) this.lift(keyOf(to));
      for (const { from } of trips) this.land(keyOf(from), { face: null });
    }
    if (this.discards > 0) this.cards.set(DISCARD, this.cards.get(DISCARD) ?? { face: null });
    this.sour = false;
  }

  /** Hides every face but the discard's. A missed move does not say when a face was hidden. */
  hideFaces() {
    for (const [key, card] of this.cards) if (key !== DISCARD) card.face = null;
  }

  /** Turns down the faces that have been read already. Those that are kept up stay. */
  hideReadFaces() {
    for (const [key, card] of this.cards) if (key.startsWith("slot")) card.face = null;
  }

  /** Turns down a peek that waits for a tap. */
  closePeeks() {
    for (const card of this.cards.values()) if (card.held?.untilTapped) card.held = undefined;
  }

  /** Returns the oldest move whose face is kept up, or null. */
  unreadSeq() {
    const seqs = [...this.cards.values()].flatMap(({ held }) => held?.seq ?? []);
    return seqs.length > 0 ? Math.min(...seqs) : null;
  }

  clear() {
    this.cards.clear();
    this.marks.clear();
    this.sizes = this.sizes.map(() => HAND_SIZE);
    this.discards = 0;
    this.sour = false;
  }

  /**
   * @param {string} key
   * @returns {Card}
   */
  lift(key) {
    const card = this.cards.get(key) ?? { face: null };
    this.cards.delete(key);
    if (key === STOCK) this.stock = Math.max(0, this.stock - 1);
    if (key === DISCARD) this.discards = Math.max(0, this.discards - 1);
    return card;
  }

  /**
   * @param {string} key
   * @param {Card} card
   */
  land(key, card) {
    if (key === STOCK) this.stock += 1;
    else this.cards.set(key, key === DISCARD ? { face: card.face } : card);
    if (key === DISCARD) this.discards += 1;
  }
}

/** @param {Card} card */
export function faceOf(card) {
  return card.held?.face ?? card.face;
}

/**
 * Groups a move's events into what happens at once: two cards that change places, or one event.
 * @param {TableEvent[]} events
 */
export function groupSimultaneous(events) {
  /** @type {TableEvent[][]} */
  const groups = [];
  for (const event of events) {
    const last = groups.at(-1);
    const kind = last?.length === 1 ? last[0]?.kind : null;
    const pairs = kind === "take" || (kind === "swap" && event.kind === "swap");
    if (last && pairs) last.push(event);
    else groups.push([event]);
  }
  return groups;
}
