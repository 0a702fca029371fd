/** Describes a move, and the cards left after a round. The game supplies the sentences. */

import { element } from "../../lib/dom.js";
import { formatList } from "../../lib/i18n.js";
import { createCard } from "../../table/board-kit/cards.js";
import { groupByKind, viewOf } from "./game.js";
import { sceneBefore } from "./scene.js";

/** @import {State, Table} from "../../lib/protocol.js" */
/** @import {Step} from "../../table/contracts.js" */
/** @import {HandGame} from "./game.js" */

/**
 * @param {HandGame} game
 * @param {Step} step
 * @param {Table} table
 */
export function describeMove(game, { events, later, state }, table) {
  const before = sceneBefore(state, [...events, ...later]);
  return groupByKind(events).flatMap((run) => game.describeEvents(run, before, table));
}

/**
 * @param {HandGame} game
 * @param {State} state
 * @param {number} seat
 */
export function explainScore(game, state, seat) {
  const { hands, table } = viewOf(state);
  const inFront = table?.[seat];
  const faces = [...(hands[seat] ?? []), ...(inFront ? [inFront] : [])];
  const cards = element(
    "span",
    { class: "cards-left", role: "img", "aria-label": formatList(faces.map(game.nameOf)) },
    ...faces.map((face) => createCard(game.artOf(face))),
  );
  const scoreNote = game.scoreNote(state, seat);
  return [
    ...(faces.length > 0 ? [cards] : []),
    ...(scoreNote ? [element("span", { class: "result-note" }, scoreNote)] : []),
  ];
}
