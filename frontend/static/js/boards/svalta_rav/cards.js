/** The cards of Svälta räv, written as rank and suit: "AC", "10H". The suit never matters. */

import { gettext } from "../../lib/i18n.js";
import { oneCard } from "../../table/board-kit/cards.js";

/** @import {Face} from "../hands/game.js" */

/** @type {Record<string, number>} */
const LETTERS = { A: 1, J: 11, Q: 12, K: 13 };
/** @type {Record<number, number>} */
export const DRAWS_CAUSED = { 11: 2, 12: 3, 13: 4 };
export const EIGHT = 8;

/** @param {Face} face */
export function rankOf(face) {
  const rank = String(face).slice(0, -1);
  return LETTERS[rank] ?? Number(rank);
}

/**
 * Returns a card's name, such as "a jack (11)". It has the number since the art has only that.
 * @param {Face} face
 */
export function nameOf(face) {
  /** @type {Record<number, string>} */
  const names = {
    1: gettext("an ace (1)"),
    11: gettext("a jack (11)"),
    12: gettext("a queen (12)"),
    13: gettext("a king (13)"),
  };
  return names[rankOf(face)] ?? oneCard(rankOf(face));
}

/**
 * Returns the ranks that fit on a fox: the one below, then the one above.
 * @param {Face} fox
 * @param {boolean} aceWraps
 */
export function fittingRanks(fox, aceWraps) {
  const ranks = [rankOf(fox) - 1, rankOf(fox) + 1];
  return aceWraps
    ? ranks.map((rank) => ((rank + 12) % 13) + 1)
    : ranks.filter((rank) => rank >= 1 && rank <= 13);
}
