/** Describes the moves and the scores of Fuji Flush. */

import { formatList, gettext } from "../../lib/i18n.js";
import { cardNoun, oneCard } from "../../table/board-kit/cards.js";
import { nameAt, subjectAt } from "../../table/state/selectors.js";
import { viewOf } from "../hands/game.js";
import { outcomeOf, sumText } from "./sums.js";

/** @import {Table} from "../../lib/protocol.js" */
/** @import {CardEvent, HandGame} from "../hands/game.js" */

/** @type {HandGame["describeEvents"]} */
export function describeEvents(events, before, table) {
  const { kind, seat = 0, card = 0 } = events[0] ?? {};
  const values = { name: subjectAt(table, seat), card: oneCard(Number(card)) };
  switch (kind) {
    case "play": {
      const { own } = outcomeOf(before.table, seat, card);
      if (own.seats.length === 1) return [gettext("%(name)s played %(card)s.", values)];
      const sum = sumText(own);
      return [gettext("%(name)s played %(card)s and joined forces: %(sum)s.", { ...values, sum })];
    }
    case "flush":
      return [flushText(events, table)];
    case "push":
      return [pushText(events, table)];
    case "refill":
      return [gettext("The discards were shuffled into a new stock.")];
    default:
      return [];
  }
}

/**
 * @param {CardEvent[]} flushes
 * @param {Table} table
 */
function flushText(flushes, table) {
  const [{ seat, card } = {}] = flushes;
  if (flushes.length === 1) {
    const values = { name: nameAt(table, seat), card: cardNoun(Number(card)) };
    return seat === table.you
      ? gettext("You had your %(card)s flushed.", values)
      : gettext("%(name)s had their %(card)s flushed.", values);
  }
  const ranks = [...new Set(flushes.map((flush) => flush.card))].map((rank) => {
    const owners = flushes
      .filter((flush) => flush.card === rank)
      .map((flush) => (flush.seat === table.you ? gettext("you") : nameAt(table, flush.seat)));
    return `${rank}\u00a0(${owners.join(", ")})`;
  });
  return gettext("Flushed: %(cards)s.", { cards: formatList(ranks) });
}

/**
 * @param {CardEvent[]} pushes Cards of one rank, which have joined forces if there are several.
 * @param {Table} table
 */
function pushText(pushes, table) {
  const others = pushes.flatMap(({ seat }) => (seat === table.you ? [] : nameAt(table, seat)));
  const names = formatList(others.length < pushes.length ? [gettext("You"), ...others] : others);
  const values = { names, card: cardNoun(Number(pushes[0]?.card)) };
  if (pushes.length > 1) return gettext("%(names)s each pushed their %(card)s through.", values);
  return others.length === 0
    ? gettext("You pushed your %(card)s through.", values)
    : gettext("%(names)s pushed their %(card)s through.", values);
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
