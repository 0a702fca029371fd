/** Works out what the cards on the table are worth, and what one more would flush. */

/** @import {Face} from "../hands/game.js" */

/**
 * The cards of one rank, which have joined forces if there are several.
 * @typedef {{rank: number, seats: number[], worth: number}} Force
 */

/**
 * @param {(Face | null)[]} table
 * @returns {Force[]} The strongest first.
 */
export function forcesOn(table) {
  const ranks = new Set(table.flatMap((card) => (card === null ? [] : [Number(card)])));
  return [...ranks]
    .map((rank) => {
      const seats = table.flatMap((card, seat) => (card === rank ? [seat] : []));
      return { rank, seats, worth: rank * seats.length };
    })
    .sort((a, b) => b.worth - a.worth);
}

/**
 * @param {(Face | null)[]} table
 * @param {number} seat
 * @param {Face} card
 */
export function outcomeOf(table, seat, card) {
  const forces = forcesOn(table.map((lying, owner) => (owner === seat ? card : lying)));
  const own = /** @type {Force} */ (forces.find(({ rank }) => rank === card));
  return { forces, own, flushed: forces.filter(({ worth }) => worth < own.worth) };
}

/**
 * Returns "7", "5 + 5 = 10" or, for four cards or more, "4 × 2 = 8", with no-break spaces.
 * @param {Force} force
 */
export function sumText({ rank, seats, worth }) {
  if (seats.length === 1) return String(rank);
  const terms = seats.length > 3 ? `${seats.length} × ${rank}` : seats.map(() => rank).join(" + ");
  return `${terms} = ${worth}`.replaceAll(" ", "\u00a0");
}
