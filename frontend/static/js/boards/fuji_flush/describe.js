/** Describes the moves and the scores of Fuji Flush. */

import { gettext } from "../../lib/i18n.js";
import { subjectAt } from "../../table/state/selectors.js";
import { viewOf } from "../hands/game.js";
import { outcomeOf, sumText } from "./sums.js";

/** @import {HandGame} from "../hands/game.js" */

/** @type {HandGame["describeEvents"]} */
export function describeEvents(events, before, table) {
  return events.flatMap(({ kind, seat = 0, card = 0 }) => {
    const values = { name: subjectAt(table, seat), card };
    switch (kind) {
      case "play": {
        const { own } = outcomeOf(before.table, seat, card);
        if (own.seats.length === 1) return gettext("%(name)s played %(card)s.", values);
        const sum = sumText(own);
        return gettext("%(name)s played %(card)s and joined forces: %(sum)s.", { ...values, sum });
      }
      case "flush":
        return gettext("%(name)s had the %(card)s flushed and drew a new card.", values);
      case "push":
        return gettext("%(name)s pushed the %(card)s through.", values);
      case "refill":
        return gettext("The discards were shuffled into a new stock.");
      default:
        return [];
    }
  });
}

/** @type {HandGame["stampFor"]} */
export function stampFor(kind) {
  if (kind === "flush") return { text: gettext("Flushed"), tone: "bad" };
  return kind === "push" ? { text: gettext("Through!"), tone: "good" } : undefined;
}

/** @type {HandGame["scoreNote"]} */
export function scoreNote({ view }, seat) {
  return view.totals[seat] === 0 ? gettext("Pushed every card through") : "";
}

/** @type {HandGame["scoring"]} */
export const scoring = {
  rounds: false,
  label: gettext("Cards left"),
  // The view's totals are all 0 until the end.
  totals: (state) => {
    const { hands, table } = viewOf(state);
    return hands.map((hand, seat) => hand.length + (table?.[seat] ? 1 : 0));
  },
  goal: () =>
    gettext("The first to push every card through wins. The others count their cards left."),
};
