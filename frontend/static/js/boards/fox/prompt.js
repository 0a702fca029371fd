/** Words the status line during a round: whose turn it is, and what you can do. */

import { formatList, gettext } from "../../lib/i18n.js";
import { cardNoun, oneCard } from "../../table/board-kit/cards.js";
import { isScored, nameAt, turnText } from "../../table/state/selectors.js";
import { DISCARD, SHEEP, STOCK, topFaceOf, viewOf } from "./view.js";

/** @import {State, Table} from "../../lib/protocol.js" */
/** @import {Model} from "../../table/contracts.js" */
/** @import {Offers} from "./offers.js" */

/**
 * @param {Model} model
 * @param {Offers} offers
 */
export function promptOf(model, offers) {
  if (offers.mode !== "wait") return yourPrompt(model, offers);
  const [step] = model.coming;
  if (step && isScored(step.state.view)) return gettext("The cards are turned up…");
  // You have done what the line asked for, so it looks ahead to what comes of that.
  if (model.pending.length > 0) return "";
  const state = model.shown.legal.length > 0 ? model.latest : model.shown;
  if (state.legal.length > 0) return gettext("Your turn.");
  const mustHide = [...offers.spots.values()].some(({ kind }) => kind === "hide");
  const values = { card: cardNoun(targetOf(model)) };
  const question =
    offers.button?.kind === "go-on"
      ? gettext("Know where another %(card)s lies? Throw it in, or go on.", values)
      : gettext("Know where another %(card)s lies? Throw it in.", values);
  const hint = offers.canThrow ? question : "";
  const advice = mustHide ? gettext("Tap the open card to turn it down.") : hint;
  return `${waitingPrompt(state, model.table)} ${advice}`.trim();
}

/** @param {Model} model */
function targetOf(model) {
  return topFaceOf(viewOf(model.latest)) ?? 0;
}

/**
 * @param {Model} model
 * @param {Offers} offers
 */
function yourPrompt(model, offers) {
  const view = viewOf(model.latest);
  switch (offers.mode) {
    case "throw":
      return gettext("Throw in: tap a card that you think is another %(card)s.", {
        card: cardNoun(targetOf(model)),
      });
    case "ready": {
      const faces = view.hands[model.latest.seat ?? 0]?.filter((card) => typeof card === "number");
      return gettext("Remember your two nearest cards, %(faces)s. Then tap Ready.", {
        faces: formatList((faces ?? []).map(oneCard)),
      });
    }
    case "turn":
      if (!offers.spots.has(STOCK) && !offers.spots.has(DISCARD)) {
        return gettext("Your turn. There is no card to draw, so call FOX!");
      }
      return offers.spots.has(DISCARD)
        ? gettext("Your turn: draw a card, take the discard or call FOX!")
        : gettext("Your turn: draw a card or call FOX!");
    case "take":
      return gettext("Tap the card of yours that the %(card)s replaces.", {
        card: cardNoun(targetOf(model)),
      });
    case "drawn":
      return drawnCardPrompt(Number(view.drawn));
    case "peek":
      return peekPrompt(Number(view.power));
    case "swap":
      return offers.chosen
        ? gettext("Now tap a card of another player, and the two change places.")
        : gettext("Swap two players’ cards, unseen. Tap the first one.");
    default:
      return gettext("A hit! Tap one of your cards to give it to %(name)s, or keep them all.", {
        name: nameAt(model.table, view.gift?.owner),
      });
  }
}

/** @param {number} card */
function drawnCardPrompt(card) {
  const values = { card: cardNoun(card) };
  if (card === SHEEP)
    return gettext("The black sheep! You must keep it: tap the card it replaces.");
  if (card < 7) {
    return gettext("You drew %(card)s. Tap a card of yours to replace it, or discard.", values);
  }
  if (card < 9) {
    return gettext(
      "You drew %(card)s. Replace a card, or discard to look at one of yours.",
      values,
    );
  }
  if (card < 11) {
    return gettext("You drew %(card)s. Replace a card, or discard to look at another’s.", values);
  }
  return card === 11
    ? gettext("You drew 11. Replace a card, or discard to swap two cards.")
    : gettext("You drew 12. Replace a card, or discard to look and then swap.");
}

/** @param {number} power */
function peekPrompt(power) {
  if (power === 12) return gettext("Tap any card to look at it. Then you swap two.");
  return power < 9
    ? gettext("Tap one of your own cards to look at it.")
    : gettext("Tap another player’s card to look at it.");
}

/**
 * @param {State} state
 * @param {Table} table
 */
function waitingPrompt(state, table) {
  const view = viewOf(state);
  const values = { name: nameAt(table, view.gift?.giver ?? view.turn) };
  switch (view.phase) {
    case "over":
      return gettext("Dealing…");
    case "ready":
      return gettext("Waiting for %(names)s to be ready.", {
        names: formatList(state.waiting.map((seat) => nameAt(table, seat))),
      });
    case "peek":
      return gettext("%(name)s picks a card to look at.", values);
    case "swap":
      return gettext("%(name)s picks two cards to swap.", values);
    case "gift":
      return gettext("%(name)s may give a card away.", values);
    default:
      return turnText(table, view.turn);
  }
}
