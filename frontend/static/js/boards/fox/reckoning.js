/** How a score of FOX! comes about: the sum, the caller's −5 or +15, and halving. */

import { element } from "../../lib/dom.js";
import { figure, gettext } from "../../lib/i18n.js";
import { createCard } from "../../table/board-kit/cards.js";
import { artOf, viewOf } from "./view.js";

/** @import {State} from "../../lib/protocol.js" */

/**
 * @param {State} state
 * @param {number} seat
 * @param {string} sprite
 */
export function explain(state, seat, sprite) {
  const { hands, reckoning, scores, totals } = viewOf(state);
  if (!reckoning) return [];
  const faces = (hands[seat] ?? []).filter((card) => typeof card === "number");
  const label = faces.map(figure).join(" + ") || gettext("No cards");
  const cards = element(
    "span",
    { class: "reckoned-cards", role: "img", "aria-label": label },
    ...faces.map((face) => createCard(artOf(sprite, face))),
  );
  const notes = [];
  if (reckoning.caller === seat) {
    const beaten = Math.min(...reckoning.sums) < (reckoning.sums[seat] ?? 0);
    if (reckoning.bonus < 0) notes.push(gettext("Called FOX! and was lowest: −5"));
    else if (beaten) notes.push(gettext("Called FOX! but someone had less: +15"));
    else notes.push(gettext("Called FOX! but only tied for lowest: +15"));
  }
  if (wasHalved(state, scores.length - 1, seat)) {
    const half = totals[seat] ?? 0;
    notes.push(
      gettext("Landed on exactly %(total)s: halved to %(half)s", { total: half * 2, half }),
    );
  }
  return [
    element("span", { class: "reckoned" }, cards, `= ${figure(reckoning.sums[seat] ?? 0)}`),
    ...notes.map((note) => element("span", { class: "result-note" }, note)),
  ];
}

/**
 * @param {State} state
 * @param {number} round
 * @param {number} seat
 */
export function remark(state, round, seat) {
  return wasHalved(state, round, seat) ? gettext("halved") : "";
}

/**
 * @param {State} state
 * @param {number} round
 * @param {number} seat
 */
function wasHalved(state, round, seat) {
  return viewOf(state).halved.some((halving) => halving[0] === round && halving[1] === seat);
}
