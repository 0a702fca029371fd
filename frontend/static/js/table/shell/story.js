/** A move in words: the board's own sentences, and round them what is told in every game. */

import { figure, gettext, listed, signed } from "../../lib/i18n.js";
import { isScored, nameAt } from "../state/selectors.js";

/** @import {Board, Step} from "../contracts.js" */
/** @import {Table} from "../../lib/protocol.js" */

/**
 * @param {Board} board
 * @param {Step} step
 * @param {Table} table
 */
export function storyOf(board, step, table) {
  const { view, by, seq } = step.state;
  const { rounds, label } = board.scoring;
  // The events of earlier rounds are not sent, so there is too little to tell.
  if (step.later.some(({ kind }) => kind === "deal")) return [];
  const lines = board.tell(step, table);
  if (step.events.some(({ kind }) => kind === "deal")) {
    lines.unshift(
      rounds
        ? gettext("Round %(round)s was dealt.", { round: view.round })
        : gettext("The cards were dealt."),
    );
  }
  if (step.seq !== seq) return lines;
  if (by === "clock") lines.unshift(gettext("Time ran out."));
  if (!isScored(view)) return lines;
  const scores = listed(
    (view.scores.at(-1) ?? []).map(
      (score, seat) => `${nameAt(table, seat)} ${rounds ? signed(score) : figure(score)}`,
    ),
  );
  return [...lines, rounds ? gettext("Scores: %(scores)s.", { scores }) : `${label}: ${scores}.`];
}
