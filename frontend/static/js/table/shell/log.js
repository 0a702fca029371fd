/** The match's log: a list, a live region that speaks it, and the lines about deals and scores. */

import { element } from "../../lib/dom.js";
import { formatList, formatNumber, formatSigned, gettext } from "../../lib/i18n.js";
import { isScored, nameAt } from "../state/selectors.js";

/** @import {State, Table} from "../../lib/protocol.js" */
/** @import {Board, Scoring, Step} from "../contracts.js" */

const LINES_KEPT = 300;
const SPOKEN_MS = 5000;

export class Log {
  /** Newest first, so that the latest line is in view without scrolling. */
  list = element("ol", {
    class: "log",
    tabindex: 0,
    "aria-label": gettext("Log"),
    "data-empty": gettext("The moves will be told here."),
  });
  liveRegion = element("div", { class: "visually-hidden voice", "aria-live": "polite" });
  /** The line about the latest move. */
  latestMove = "";
  /** The same, but a minor move does not replace it. */
  lastAction = "";

  clear() {
    this.list.replaceChildren();
    this.latestMove = this.lastAction = "";
  }

  /**
   * @param {Board} board
   * @param {Step} step
   * @param {Table} table
   * @param {boolean} spoken
   */
  writeMove(board, step, table, spoken) {
    // Say nothing of a move from before the latest deal, whose events the server does not send.
    if (step.later.some(({ kind }) => kind === "deal")) return;
    const lines = describeMove(board, step, table);
    if (lines.length === 0) return;
    this.write(lines, { missed: step.missed && !step.seen, spoken });
    this.latestMove = lines.join(" ");
    if (!board.isMinor?.(step)) this.lastAction = this.latestMove;
  }

  /**
   * Writes the scores, if the move ended a round. Call it once the cards have been turned up.
   * @param {Board} board
   * @param {Step} step
   * @param {Table} table
   * @param {boolean} spoken
   */
  writeScores(board, { seq, state }, table, spoken) {
    if (seq !== state.seq || !isScored(state.view)) return;
    const verdict = board.verdict?.(state, table) ?? [];
    this.write([...verdict, describeScores(board.scoring, state, table)], { spoken });
    this.latestMove = this.lastAction = [this.latestMove, ...verdict].join(" ");
  }

  /**
   * @param {string[]} lines
   * @param {{missed?: boolean, spoken?: boolean}} [options]
   */
  write(lines, { missed = false, spoken = true } = {}) {
    if (lines.length === 0) return;
    const text = lines.join(" ");
    const tag = missed && element("small", {}, gettext("While you were away"));
    this.list.prepend(element("li", {}, tag, text));
    this.list.children[LINES_KEPT]?.remove();
    if (spoken) this.say(text);
  }

  /**
   * Speaks a text and then removes it, since it may name a card that is hidden again.
   * @param {string} text
   */
  say(text) {
    const line = element("p", {}, text);
    this.liveRegion.append(line);
    setTimeout(() => line.remove(), SPOKEN_MS);
  }
}

/**
 * @param {Board} board
 * @param {Step} step
 * @param {Table} table
 */
function describeMove(board, step, table) {
  const { view, by, seq } = step.state;
  const { rounds } = board.scoring;
  const lines = board.tell(step, table);
  if (step.events.some(({ kind }) => kind === "deal")) {
    lines.unshift(
      rounds
        ? gettext("Round %(round)s was dealt.", { round: view.round })
        : gettext("The cards were dealt."),
    );
  }
  if (step.seq === seq && by === "clock") lines.unshift(gettext("Time ran out."));
  return lines;
}

/**
 * @param {Scoring} scoring
 * @param {State} state
 * @param {Table} table
 */
function describeScores(scoring, state, table) {
  const totals = listBySeat(table, scoring.totals(state), formatNumber);
  if (!scoring.rounds) return `${scoring.label}: ${totals}.`;
  const scores = listBySeat(table, state.view.scores.at(-1) ?? [], formatSigned);
  return gettext("Scores: %(scores)s. Totals: %(totals)s.", { scores, totals });
}

/**
 * Returns "Åsa 12 and Bo 30".
 * @param {Table} table
 * @param {number[]} numbers By seat.
 * @param {(number: number) => string} format
 */
function listBySeat(table, numbers, format) {
  return formatList(numbers.map((number, seat) => `${nameAt(table, seat)} ${format(number)}`));
}
