// Four seats, each with four hidden cards. A turn swaps one of them for the top of the stock.

const SEATS = 4;
const HAND = 4;

/** @typedef {{hands: number[][], stock: number[], discards: number[]}} Cards */
/** @typedef {{Shuffle: (cards: number[]) => number[]}} Chance */

/** @param {{random: Chance}} table @returns {Cards} */
function setup({ random }) {
  const stock = random.Shuffle(Array.from({ length: 52 }, (_, card) => card % 13));
  const hands = Array.from({ length: SEATS }, () => stock.splice(0, HAND));
  return { hands, stock, discards: [] };
}

/** @param {{G: Cards, playerID: string, random: Chance}} table @param {number} slot */
function swap({ G: cards, playerID, random }, slot) {
  if (!cards.stock.length) cards.stock = random.Shuffle(cards.discards.splice(0));
  const hand = cards.hands[Number(playerID)];
  cards.discards.push(hand[slot]);
  [hand[slot]] = cards.stock.splice(0, 1);
}

/** @param {{G: Cards, playerID: string | null}} table */
function playerView({ G: cards, playerID }) {
  return {
    hands: cards.hands.map((hand, seat) =>
      String(seat) === playerID ? hand : hand.map(() => "?"),
    ),
    stock: cards.stock.length,
    top: cards.discards.at(-1) ?? null,
  };
}

export const game = {
  name: "swap",
  minPlayers: SEATS,
  maxPlayers: SEATS,
  // With undo, it would store and send earlier states too.
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { swap: { move: swap, client: false } },
  setup,
  playerView,
};
