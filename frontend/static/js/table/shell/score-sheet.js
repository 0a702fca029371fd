/** The score sheet: a row for each round and the totals, or for each seat if there are no rounds. */

import { element, rebuildIfChanged } from "../../lib/dom.js";
import { createFace } from "../../lib/faces.js";
import { formatNumber, gettext } from "../../lib/i18n.js";

/** @import {Seat} from "../../lib/protocol.js" */
/** @import {Board, Model} from "../contracts.js" */

/** With more seats than this, the names stand on end to fit their columns. */
const ROOMY_SEATS = 4;

export function createScoreSheet() {
  const label = gettext("Score sheet");
  return element("div", { class: "score-sheet", role: "group", "aria-label": label, tabindex: 0 });
}

/**
 * @param {HTMLElement} sheet
 * @param {Model} model
 * @param {Board} board
 */
export function drawScoreSheet(sheet, model, board) {
  const { table, shown, scoring } = model;
  const looks = table.seats.map(({ name, face, colour }) => [name, face, colour]);
  rebuildIfChanged(sheet, [looks, shown.view.scores, scoring.totals(shown)], () => [
    scoring.rounds ? tableOfRounds(model, board) : tableOfSeats(model),
    element("p", {}, scoring.goal(shown)),
  ]);
}

/**
 * @param {Model} model
 * @param {Board} board
 */
function tableOfRounds({ table, shown, scoring }, board) {
  const corner = element("span", { class: "visually-hidden" }, gettext("Round"));
  const heads = table.seats.map((seat) => seatHead(seat, "col"));
  const rounds = shown.view.scores.map((round, index) =>
    row(
      String(index + 1),
      round.map((score, seat) => cell(score, board.remark(shown, index, seat))),
    ),
  );
  const sums = scoring.totals(shown).map((total) => cell(total, ""));
  return element(
    "table",
    { class: "by-rounds", "data-crowded": table.seats.length > ROOMY_SEATS },
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, corner), ...heads)),
    element("tbody", {}, ...rounds),
    element("tfoot", {}, row(scoring.label, sums)),
  );
}

/** @param {Model} model */
function tableOfSeats({ table, shown, scoring }) {
  const totals = scoring.totals(shown);
  const rows = table.seats.map((seat) =>
    element("tr", {}, seatHead(seat, "row"), cell(totals[seat.seat] ?? 0, "")),
  );
  const head = element("tr", {}, element("td"), element("th", { scope: "col" }, scoring.label));
  return element(
    "table",
    { class: "by-seats" },
    element("thead", {}, head),
    element("tbody", {}, ...rows),
  );
}

/**
 * @param {Seat} seat
 * @param {"col" | "row"} scope
 */
function seatHead(seat, scope) {
  const name = element("span", { class: "sheet-name" }, seat.name);
  const both = element("span", { class: "sheet-seat" }, createFace(seat), name);
  return element("th", { scope, title: seat.name }, both);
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
