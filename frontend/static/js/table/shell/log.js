/** The match's log: a list, a live region that speaks it, and the lines common to all games. */

import { element } from "../../lib/dom.js";
import { formatList, formatNumber, formatSigned, gettext } from "../../lib/i18n.js";
import { isScored, nameAt, seatAt } from "../state/selectors.js";
import { paceNames } from "./paces.js";

/** @import {Table} from "../../lib/protocol.js" */
/** @import {Board, Step} from "../contracts.js" */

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

  get newest() {
    return this.list.firstElementChild?.textContent ?? "";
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
export function describeStep(board, step, table) {
  const { view, by, seq } = step.state;
  const { rounds, label } = board.scoring;
  // Say nothing of a move from before the latest deal, whose events the server does not send.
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
  const scores = formatList(
    (view.scores.at(-1) ?? []).map(
      (score, seat) =>
        `${nameAt(table, seat)} ${rounds ? formatSigned(score) : formatNumber(score)}`,
    ),
  );
  return [...lines, rounds ? gettext("Scores: %(scores)s.", { scores }) : `${label}: ${scores}.`];
}

/**
 * @param {Table} before
 * @param {Table} now
 */
export function describeTableChanges(before, now) {
  const lines = [];
  if (now.status !== "playing") return [];
  if (before.paused !== now.paused) {
    lines.push(now.paused ? gettext("The match is paused.") : gettext("The match goes on."));
  }
  if (now.last_deal && !before.last_deal) {
    lines.push(gettext("Time is up. This deal is the last, and is played at blitz."));
  } else if (before.pace !== now.pace) {
    lines.push(gettext("The pace is now: %(pace)s.", { pace: paceNames().get(now.pace) ?? "" }));
  }
  if (before.host !== now.host && now.host !== null) {
    lines.push(gettext("%(name)s is now the host.", { name: nameAt(now, now.host) }));
  }
  for (const seat of now.seats) {
    const was = seatAt(before, seat.seat);
    if (!was) continue;
    const values = { name: was.name };
    if (seat.resigned && !was.resigned) {
      lines.push(gettext("%(name)s has resigned.", values));
    } else if ((seat.stand_in && !was.stand_in) || (seat.bot && !was.bot)) {
      lines.push(gettext("A bot plays for %(name)s.", values));
    } else if (was.stand_in && !seat.stand_in && !seat.bot) {
      lines.push(gettext("%(name)s is back.", values));
    }
  }
  return lines;
}
