/** The type of FOX!'s view, and the keys and names of its places and cards. */

import { formatNumber, gettext } from "../../lib/i18n.js";
import { nameAt } from "../../table/state/selectors.js";

/** @import {Place, State, Table, View} from "../../lib/protocol.js" */

/**
 * @typedef {object} FoxKeys
 * @property {(number | "?" | null)[][]} hands
 * @property {number | "?" | null} drawn
 * @property {number | "?" | null} discard_top Hidden only after a move in a key moment.
 * @property {number} discards
 * @property {boolean} sour
 * @property {"ready" | "turn" | "drawn" | "peek" | "swap" | "gift" | "over"} phase
 * @property {number[]} ready
 * @property {number | null} power
 * @property {{giver: number, owner: number, slot: number} | null} gift
 * @property {number} target
 * @property {number[]} throwers
 * @property {number[]} misses
 * @property {{caller: number | null, sums: number[], bonus: number} | null} reckoning
 * @property {[number, number][]} halved
 * @property {number} [quiet_turns_left] Not under version 1 of the rules.
 */

/** @typedef {View & FoxKeys} FoxView */

export const SHEEP = 15;
export const HAND_SIZE = 4;
export const MAX_MISSES = 3;
/** From this many quiet turns left, they are counted down. */
const COUNTDOWN_FROM = 6;
export const STOCK = "stock";
export const DISCARD = "discard";

/** @param {State} state */
export function viewOf(state) {
  return /** @type {FoxView} */ (state.view);
}

/**
 * Returns the top discard's face, or null if there is none to see.
 * @param {FoxView} view
 */
export function topFaceOf({ discard_top: top }) {
  return top === "?" ? null : top;
}

/**
 * Returns how many more quiet turns end the round, or null if that is too far off to show.
 * @param {FoxView} view
 */
export function countdownOf({ phase, quiet_turns_left: left = Infinity }) {
  return phase === "over" || left > COUNTDOWN_FROM ? null : left;
}

/**
 * Returns a place's key: `stock`, `discard`, `drawn:1` or `slot:1:3`.
 * @param {Place} place
 */
export function keyOf({ at, seat, slot }) {
  return [at, seat, slot].filter((part) => part !== undefined && part !== null).join(":");
}

/**
 * @param {unknown} seat
 * @param {unknown} slot
 */
export function slotKey(seat, slot) {
  return `slot:${seat}:${slot}`;
}

/**
 * @param {string} sprite
 * @param {number | null} face Null for the back.
 */
export function artOf(sprite, face) {
  return `${sprite}#${face === null ? "card-back" : `fox-card-${face}`}`;
}

/** @param {number} face */
export function faceName(face) {
  return face === SHEEP ? gettext("15, the black sheep") : formatNumber(face);
}

/**
 * Returns a slot's name, such as "your card 2". Names count from 1, and slots from 0.
 * @param {Table} table
 * @param {Place | undefined} place
 * @param {number} [actor] The subject of the sentence.
 */
export function slotName(table, place, actor) {
  const values = { name: nameAt(table, place?.seat), number: (place?.slot ?? 0) + 1 };
  if (place?.seat === table.you) return gettext("your card %(number)s", values);
  if (place?.seat === actor) return gettext("their card %(number)s", values);
  return gettext("%(name)s’s card %(number)s", values);
}
