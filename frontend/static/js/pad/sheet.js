/** Draws a match: how it stands, and each round with the reasons for its scores. */

import { confirmFirst } from "../lib/dialogs.js";
import { button, element } from "../lib/dom.js";
import { formatList, formatNumber, formatSigned, gettext } from "../lib/i18n.js";
import { rulesOf, scoreMatch } from "./scoring.js";

/** @import {Line, Match, Sheet} from "./scoring.js" */
/** @typedef {{enter(index: number): void, newMatch(): void}} Actions */

/**
 * @param {Match} match
 * @param {Actions} actions
 */
export function buildSheet(match, actions) {
  const sheet = scoreMatch(match);
  const next = match.rounds.length;
  const question = {
    title: gettext("Start a new match?"),
    text: gettext("This match's scores are erased."),
    yes: gettext("New match"),
  };
  const askFirst = () =>
    isUnsaved(match) ? confirmFirst(question, actions.newMatch) : actions.newMatch();
  const enter = button(
    gettext("Enter round %(round)s", { round: next + 1 }),
    () => actions.enter(next),
    { name: "enter", class: "button primary large" },
  );
  const newMatch = button(gettext("New match"), askFirst, { name: "new" });
  const rounds = match.rounds.map((_, index) => buildRound(match, sheet, index, actions));
  return [
    element(
      "section",
      { class: "panel", "data-finished": sheet.finished },
      element("p", { class: "muted" }, `${match.title} · ${describeEnd(match)}`),
      element("h2", {}, headline(match, sheet)),
      buildStandings(match, sheet),
    ),
    ...rounds.reverse(),
    element("div", { class: "pad-actions" }, newMatch, !sheet.finished && enter),
  ];
}

/** @param {Match} match Whether it has something that only this device has. */
export function isUnsaved({ rounds, savedRounds, isEdited = false }) {
  return rounds.length > 0 && (isEdited || savedRounds !== JSON.stringify(rounds));
}

/**
 * Returns who has won, or who starts the next round.
 * @param {Match} match
 * @param {Sheet} sheet
 */
export function headline({ names }, { finished, places, lines }) {
  const winners = names.filter((_, seat) => places[seat] === 1);
  if (!finished) {
    const values = { name: names[lines.length % names.length] ?? "", round: lines.length + 1 };
    return gettext("%(name)s starts round %(round)s", values);
  }
  return winners.length > 1
    ? gettext("%(names)s share the win!", { names: formatList(winners) })
    : gettext("%(name)s wins!", { name: winners[0] ?? "" });
}

/** @param {Match} match */
function describeEnd({ options }) {
  const { limit, max_rounds: round = 1, first_to_limit_wins: highestWins } = options;
  if (!limit) return gettext("Fewest cards left wins.");
  const values = { limit, round };
  if (round === 100) {
    return highestWins
      ? gettext("Highest total wins. The match ends when someone reaches %(limit)s.", values)
      : gettext("Lowest total wins. The match ends when someone reaches %(limit)s.", values);
  }
  return highestWins
    ? gettext(
        "Highest total wins. The match ends when someone reaches %(limit)s or after round %(round)s.",
        values,
      )
    : gettext(
        "Lowest total wins. The match ends when someone reaches %(limit)s or after round %(round)s.",
        values,
      );
}

/**
 * @param {Match} match
 * @param {Sheet} sheet
 */
function buildStandings({ names }, { places, totals, lines }) {
  const seats = [...names.keys()].sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
  const rows = seats.map((seat) =>
    element(
      "li",
      { "data-leads": lines.length > 0 && places[seat] === 1 },
      element("span", { class: "muted" }, lines.length ? `${places[seat]}.` : ""),
      element("bdi", {}, names[seat]),
      element("b", {}, formatNumber(totals[seat] ?? 0)),
    ),
  );
  return element("ul", { class: "pad-standings", "aria-label": gettext("Total") }, ...rows);
}

/**
 * @param {Match} match
 * @param {Sheet} sheet
 * @param {number} index
 * @param {Actions} actions
 */
function buildRound(match, sheet, index, actions) {
  const [line, round] = [sheet.lines[index], index + 1];
  const label = gettext("Correct round %(round)s", { round });
  const attributes = { name: `correct-${round}`, "aria-label": label };
  const head = element(
    "div",
    { class: "round-head" },
    element("h3", {}, gettext("Round %(round)s", { round })),
    button(gettext("Correct"), () => actions.enter(index), attributes),
  );
  const past = gettext("The match was over before this round, so it does not count.");
  const rows = line ? match.names.map((name, seat) => buildRow(match, line, name, seat)) : [];
  const body = line ? element("ul", { class: "pad-scores" }, ...rows) : element("p", {}, past);
  return element("section", { class: "panel round" }, head, body);
}

/**
 * @param {Match} match
 * @param {Line} line
 * @param {string} name
 * @param {number} seat
 */
function buildRow(match, line, name, seat) {
  const [score, total] = [line.scores[seat] ?? 0, line.totals[seat] ?? 0];
  const notes = explain(match, line, seat).map((note) =>
    // A sum is not broken over two lines.
    element("small", {}, note.replace(/ ([−+=]) /g, "\u00a0$1\u00a0")),
  );
  return element(
    "li",
    {},
    element("bdi", {}, name),
    element("span", {}, formatSigned(score)),
    element("b", {}, formatNumber(total)),
    ...notes,
  );
}

/**
 * Returns why a seat's score or total is not simply what was counted.
 * @param {Match} match
 * @param {Line} line
 * @param {number} seat
 */
function explain(match, { round, scores, totals, halved }, seat) {
  const [count, score, total] = [round.counts[seat] ?? 0, scores[seat] ?? 0, totals[seat] ?? 0];
  const values = { count: formatNumber(count), score: formatNumber(score) };
  const notes = [];
  if (seat === round.caller) {
    notes.push(
      score < count
        ? gettext("Called FOX! and was lowest: %(count)s − 5 = %(score)s", values)
        : gettext("Called FOX! but was not lowest alone: %(count)s + 15 = %(score)s", values),
    );
  } else if (!rulesOf(match).hasCaller && score !== count) {
    notes.push(gettext("Had the fewest cards (%(count)s), so scores 0", values));
  }
  if (halved.includes(seat)) {
    notes.push(gettext("Landed on %(total)s, which is halved", { total: 2 * total }));
  }
  return notes;
}
