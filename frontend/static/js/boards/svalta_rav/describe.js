/** Describes the moves and the scores of Svälta räv. */

import { gettext, ngettext } from "../../lib/i18n.js";
import { subjectAt } from "../../table/state/selectors.js";
import { viewOf } from "../hands/game.js";
import { nameOf } from "./cards.js";

/** @import {HandGame} from "../hands/game.js" */

/** @param {number} count */
export function cardCount(count) {
  return ngettext("%(count)s card", "%(count)s cards", count);
}

/** @type {HandGame["describeEvents"]} */
export function describeEvents(events, _before, table) {
  const { kind, seat, card = "" } = events[0] ?? {};
  const name = subjectAt(table, seat);
  switch (kind) {
    case "play":
      return [gettext("%(name)s played %(card)s.", { name, card: nameOf(card) })];
    case "draw":
      return [gettext("%(name)s drew a card.", { name })];
    case "penalty":
      return [
        gettext("%(name)s had to draw %(cards)s.", { name, cards: cardCount(events.length) }),
      ];
    case "skip":
      return [gettext("%(name)s missed a turn.", { name })];
    case "pass":
      return [gettext("%(name)s passed.", { name })];
    case "blocked":
      return [gettext("The stock is empty and nobody can play.")];
    default:
      return [];
  }
}

/** @type {HandGame["stampFor"]} */
export function stampFor(kind, count) {
  if (kind === "penalty") return { text: `+${count}`, tone: "bad" };
  if (kind === "skip") return { text: gettext("Skipped"), tone: "bad" };
  return kind === "pass" ? { text: gettext("Pass"), tone: "plain" } : undefined;
}

/** @type {HandGame["scoreNote"]} */
export function scoreNote(state, seat) {
  const { hands, scores } = viewOf(state);
  const count = hands[seat]?.length ?? 0;
  if (count === 0) return gettext("Played every card: no points");
  return scores.at(-1)?.[seat] === 0
    ? gettext("Fewest cards when nobody could play: no points")
    : ngettext("%(count)s card left: one point", "%(count)s cards left: a point each", count);
}
