/** The panel that explains a round's scores, and at the end gives the places. */

import { getJson } from "../../lib/api.js";
import { element, rebuildIfChanged } from "../../lib/dom.js";
import { formatList, formatNumber, formatSigned, gettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { loadSavedSeal } from "../../seal/contribute.js";
import { isOver, isScored, nameAt } from "../state/selectors.js";

/** @import {SealCheck} from "../../seal/check.js" */
/** @import {Board, FinalResult, Model} from "../contracts.js" */

const RETRY_MS = 3000;

export function createResults() {
  return element("section", {
    class: "results",
    tabindex: 0,
    hidden: true,
    "aria-labelledby": "results-title",
  });
}

/**
 * @param {HTMLElement} panel
 * @param {Model} model
 * @param {Board} board
 */
export function drawResults(panel, model, board) {
  const { table, shown, coming, aftermath } = model;
  const over = isOver(model);
  panel.hidden = !over && !(isScored(shown.view) && coming.length === 0);
  if (panel.hidden) return;
  const places = over ? placesOf(model) : null;
  const title = over
    ? winnerText(model)
    : gettext("Round %(round)s is over", { round: shown.view.round });
  const seats = table.seats.map(({ seat }) => seat);
  if (places) seats.sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
  rebuildIfChanged(panel, [title, shown.seq, table.you, table.result, aftermath], () => [
    element("h2", { id: "results-title" }, places && icon("crown"), title),
    over && table.result && element("p", {}, endReasonText(table.result, table)),
    element("ol", {}, ...seats.map((seat) => resultRow(model, board, seat, places?.[seat]))),
    !over && element("p", { class: "result-goal" }, model.scoring.goal(shown)),
    over && aftermath && sealNote(aftermath.seal),
  ]);
}

/** @param {SealCheck} check */
function sealNote({ holds, proven, text }) {
  if (!holds) return element("p", { class: "seal-verdict", role: "alert" }, icon("close"), text);
  const summary = proven
    ? element("summary", {}, icon("check"), gettext("The shuffles have been checked"))
    : element("summary", {}, gettext("The shuffles are only partly checked"));
  return element("details", { class: "seal-verdict", "data-holds": true }, summary, text);
}

/**
 * Returns a sentence that says who won.
 * @param {Model} model
 */
export function winnerText(model) {
  const { table } = model;
  const places = placesOf(model);
  if (!places) return gettext("The match was called off");
  const winners = [...places.keys()].filter(
    (seat) => places[seat] === 1 && !hasForfeited(table, seat),
  );
  if (winners.length === 0) return gettext("Nobody won");
  const names = formatList(winners.map((seat) => nameAt(table, seat)));
  if (winners.length > 1) return gettext("%(names)s share the win!", { names });
  return winners[0] === table.you
    ? gettext("You win!")
    : gettext("%(name)s wins!", { name: names });
}

/** @param {Model} model */
function placesOf({ table, shown }) {
  return table.result ? table.result.places : shown.view.places;
}

/**
 * @param {Model["table"]} table
 * @param {number} seat
 */
function hasForfeited(table, seat) {
  return table.result?.forfeited.includes(seat) ?? false;
}

/**
 * @param {import("../../lib/protocol.js").Result} result
 * @param {Model["table"]} table
 */
function endReasonText({ reason, forfeited }, table) {
  const names = formatList(forfeited.map((seat) => nameAt(table, seat)));
  if (reason === "forfeit") return gettext("Whoever left the match comes last.");
  if (reason === "resigned") return gettext("%(names)s gave up.", { names });
  if (reason === "no_show") return gettext("A player never came, so the match does not count.");
  if (reason === "ended_by_host") return gettext("The host ended the match.");
  if (reason === "time_cap") return gettext("Time was up, so the totals decided.");
  if (reason === "cancelled") return gettext("The tournament was cancelled.");
  if (reason === "ended_by_moderator") return gettext("A moderator ended the match.");
  if (reason === "abandoned") return gettext("The match ended because everyone had left.");
  return gettext("The match ended early.");
}

/**
 * @param {Model} model
 * @param {Board} board
 * @param {number} seat
 * @param {number | undefined} place
 */
function resultRow({ table, shown, scoring, aftermath }, board, seat, place) {
  const forfeited = place !== undefined && hasForfeited(table, seat);
  const rating = place !== undefined && aftermath?.ratings?.[seat];
  const score = isScored(shown.view) ? shown.view.scores.at(-1)?.[seat] : undefined;
  /** @type {(kind: string, label: string, text: string) => HTMLElement} */
  const labelledValue = (kind, label, text) =>
    element("span", { class: `result-${kind}` }, element("small", {}, label), text);
  return element(
    "li",
    { "data-you": seat === table.you, "data-winner": place === 1 && !forfeited },
    place !== undefined && labelledValue("place", gettext("Place"), String(place)),
    element(
      "div",
      { class: "result-story" },
      element("strong", {}, nameAt(table, seat)),
      ...(score === undefined ? [] : board.explain(shown, seat)),
      forfeited && element("span", { class: "result-note" }, gettext("Forfeited")),
      rating && ratingNote(rating),
    ),
    score !== undefined &&
      scoring.rounds &&
      labelledValue("score", gettext("Round"), formatSigned(score)),
    labelledValue("total", scoring.label, formatNumber(scoring.totals(shown)[seat] ?? 0)),
  );
}

/** @param {{before: number, change: number}} rating */
function ratingNote({ before, change }) {
  const after = Math.round(before + change);
  const shown = after - Math.round(before);
  const values = { rating: after, change: shown ? formatSigned(shown) : "±0" };
  const text = gettext("Rating %(rating)s (%(change)s)", values);
  return element("span", { class: "result-rating", "data-sign": Math.sign(shown) }, text);
}

/**
 * Fetches the rating changes and checks the seal. It retries, since a phone may be offline.
 * @param {string} matchId
 * @returns {Promise<FinalResult>}
 */
export async function fetchFinalResult(matchId) {
  const route = `/api/v1/matches/${matchId}/`;
  for (;;) {
    const answers = await Promise.all([getJson(route), getJson(`${route}record/`)]).catch(() => []);
    const [match, record] = answers;
    if (match && record) {
      const { checkSeal } = await import("../../seal/check.js");
      const seal = checkSeal(record, record.seal?.hash, loadSavedSeal(matchId));
      return { ratings: match.ratings, seal };
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
