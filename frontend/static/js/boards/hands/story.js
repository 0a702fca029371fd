/** A move in words, and the cards that a round left. The game gives its own sentences. */

import { createCard } from "../../table/card-art.js";
import { element } from "../../table/elements.js";
import { isScored, nameAt } from "../../table/facts.js";
import { gettext, listed, signed } from "../../table/words.js";
import { inRuns, viewOf } from "./game.js";
import { sceneBefore } from "./scene.js";

/** @import {Step} from "../../table/contracts.js" */
/** @import {State, Table} from "../../table/protocol.js" */
/** @import {HandGame} from "./game.js" */

/**
 * @param {HandGame} game
 * @param {Step} step
 * @param {Table} table
 */
export function tell(game, { events, later, seq, state }, table) {
  const { view } = state;
  const before = sceneBefore(state, [...events, ...later]);
  const lines = inRuns(events).flatMap((run) =>
    run[0]?.kind === "deal"
      ? [gettext("Round %(round)s was dealt.", { round: view.round })]
      : game.tell(run, before, table),
  );
  if (seq !== state.seq) return lines;
  if (state.by === "clock") lines.unshift(gettext("Time ran out."));
  if (isScored(view)) {
    const scores = (view.scores.at(-1) ?? []).map(
      (score, seat) => `${nameAt(table, seat)} ${signed(score)}`,
    );
    lines.push(gettext("Scores: %(scores)s.", { scores: listed(scores) }));
  }
  return lines;
}

/**
 * @param {HandGame} game
 * @param {State} state
 * @param {number} seat
 */
export function explain(game, state, seat) {
  const { hands, table } = viewOf(state);
  const inFront = table?.[seat];
  const faces = [...(hands[seat] ?? []), ...(inFront ? [inFront] : [])];
  const cards = element(
    "span",
    { class: "cards-left", role: "img", "aria-label": listed(faces.map(game.nameOf)) },
    ...faces.map((face) => createCard(game.artOf(face))),
  );
  const verdict = game.verdict(state, seat);
  return [
    ...(faces.length > 0 ? [cards] : []),
    ...(verdict ? [element("span", { class: "result-note" }, verdict)] : []),
  ];
}
