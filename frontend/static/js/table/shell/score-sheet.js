/** The score sheet: a row for each round, and the totals. */

import { element, rebuildIfChanged } from "../../lib/dom.js";
import { formatNumber, gettext } from "../../lib/i18n.js";

/** @import {Board, Model} from "../contracts.js" */

export function createScoreSheet() {
  const label = gettext("Score sheet");
  return element("div", { class: "score-sheet", role: "group", "aria-label": label, tabindex: 0 });
}

/**
 * @param {HTMLElement} sheet
 * @param {Model} model
 * @param {Board} board
 */
export function drawScoreSheet(sheet, { table, shown, scoring }, board) {
  const scores = scoring.rounds ? shown.view.scores : [];
  const totals = scoring.totals(shown);
  const names = table.seats.map((seat) => seat.name);
  rebuildIfChanged(sheet, [names, scores, totals], () => {
    const heads = names.map((name) => element("th", { scope: "col", title: name }, name));
    const corner = scoring.rounds
      ? element(
          "th",
          { scope: "col" },
          element("span", { class: "visually-hidden" }, gettext("Round")),
        )
      : element("td");
    const rounds = scores.map((round, index) =>
      row(
        String(index + 1),
        round.map((score, seat) => cell(score, board.remark(shown, index, seat))),
      ),
    );
    const sums = totals.map((total) => cell(total, ""));
    return [
      element(
        "table",
        {},
        element("thead", {}, element("tr", {}, corner, ...heads)),
        element("tbody", {}, ...rounds),
        element("tfoot", {}, row(scoring.label, sums)),
      ),
      element("p", {}, scoring.goal(shown)),
    ];
  });
}

/**
 * @param {string} head
 * @param {Node[]} cells
 */
function row(head, cells) {
  return element("tr", {}, element("th", { scope: "row" }, head), ...cells);
}

/**
 * @param {number} score
 * @param {string} remark
 */
function cell(score, remark) {
  return element("td", {}, formatNumber(score), remark && element("small", {}, remark));
}
