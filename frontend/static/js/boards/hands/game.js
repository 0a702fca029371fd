/** `HandGame`, the interface between a game with cards in the hand and the shared board. */

/** @import {Move, State, Table, TableEvent, View} from "../../lib/protocol.js" */
/** @import {Board, Model} from "../../table/contracts.js" */
/** @import {Scene} from "./scene.js" */

/** @typedef {number | string} Face */
/** @typedef {TableEvent & {card?: Face}} CardEvent */

/**
 * @typedef {object} Cards
 * @property {Face[][]} hands Only your own has faces while the round lasts.
 * @property {(number | null)[]} [table]
 * @property {number} [discards]
 * @property {Face | null} [fox]
 */

/**
 * A few characters pinned to a place. Screen readers get it only if it is `spoken`, so else a
 * label or the log must say the same.
 * @typedef {{text: string, tone: "plain" | "sum" | "good" | "bad" | "alert", spoken?: boolean}} Tag
 */

/**
 * Your legal moves, and the card that you are considering.
 * @typedef {object} Turn
 * @property {Move[]} legal Empty unless a move can be made just now.
 * @property {Face | null} aimed The card that is chosen, pointed at or focused.
 * @property {Face | null} chosen The card that the next tap plays.
 */

/**
 * What a game draws on top of the shared board: tags, notes, the button and the prompt.
 * @typedef {object} Overlay
 * @property {Map<string, Tag | undefined>} tags By the key of the place.
 * @property {string[]} notes Lines to read beside the piles.
 * @property {(face: Face) => {label: string, tag?: Tag}} previewPlay What playing a card would do.
 * @property {(seat: number) => string} [frontLabel] Names the card in front of a seat.
 * @property {{label: string, move: Move | undefined}} button
 * @property {string} prompt The status line when you have a move to make.
 */

/**
 * @typedef {object} HandGame
 * @property {(face: Face | null) => string} artOf Null is the back.
 * @property {(face: Face) => number} rankOf
 * @property {(face: Face) => string} nameOf
 * @property {string} pileName What the cards in the middle are called.
 * @property {(count: number) => string} [countText] Labels the size of another seat's hand.
 * @property {boolean} playsInFront Whether each seat has a place for a card on the table.
 * @property {boolean} confirms Whether a card is chosen first, and played by a second tap.
 * @property {boolean} [autoPlays] Whether a setting makes your only legal move for you.
 * @property {(model: Model, scene: Scene, turn: Turn) => Overlay} overlayOf
 * @property {(kind: string, count: number) => Tag | undefined} stampFor
 *   Returns the tag that a seat wears until the next move, after `count` events of a kind.
 * @property {(events: CardEvent[], before: Scene, table: Table) => string[]} describeEvents
 *   Returns the log's sentences for a run of events of one kind.
 * @property {(state: State, seat: number) => string} scoreNote A line under a seat's last cards.
 * @property {Board["scoring"]} scoring
 * @property {Board["keys"]} keys
 */

/** @param {State} state */
export function viewOf(state) {
  return /** @type {View & Cards} */ (state.view);
}

/**
 * @param {string} game
 * @returns {HandGame["artOf"]}
 */
export function artFor(game) {
  const sprite = new URL(`../../../art/${game}.svg`, import.meta.url).pathname;
  return (face) => `${sprite}#${face === null ? "card-back" : `${game}-card-${face}`}`;
}

/**
 * Groups consecutive events of one kind into runs, which are animated together.
 * @param {CardEvent[]} events
 */
export function groupByKind(events) {
  /** @type {CardEvent[][]} */
  const runs = [];
  for (const event of events) {
    const run = runs.at(-1);
    if (run?.[0]?.kind === event.kind) run.push(event);
    else runs.push([event]);
  }
  return runs;
}
