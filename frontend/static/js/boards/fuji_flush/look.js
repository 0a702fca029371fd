/** The sums on the table, and the preview of the card that you are about to play. */

import { gettext, listed } from "../../table/words.js";
import { forcesOn, outcomeOf, sumOf } from "./arithmetic.js";

/** @import {Face, HandGame, Tag} from "../hands/game.js" */

/** @type {HandGame["look"]} */
export function look(_model, scene, { legal, aimed, chosen }) {
  /** @param {Face} card */
  const outcome = (card) => outcomeOf(scene.table, scene.you ?? 0, card);
  const preview = aimed === null ? null : outcome(aimed);
  const joined = (preview?.forces ?? forcesOn(scene.table)).filter(({ seats }) => seats.length > 1);

  /** @type {Map<string, Tag>} */
  const tags = new Map();
  for (const { seats, worth } of joined) {
    for (const seat of seats) tags.set(`table:${seat}`, { text: `= ${worth}`, tone: "sum" });
  }
  for (const { seats, worth } of preview?.flushed ?? []) {
    const text = `${worth} < ${preview?.own.worth}`;
    for (const seat of seats) tags.set(`table:${seat}`, { text, tone: "bad" });
  }
  // A card that is being flushed or pushed through says so, and no longer its sum.
  for (const [key] of scene.stamps) if (!preview) tags.delete(key);

  const advice =
    chosen === null ? gettext("Choose it, then confirm.") : gettext("Tap it again to play it.");
  return {
    tags,
    ledger: joined.map(sumOf),
    playing: (card) => {
      const { own } = outcome(card);
      const tag = own.seats.length > 1 && { text: `= ${own.worth}`, tone: "sum" };
      return { label: effectOf(outcome(card)), tag: /** @type {Tag} */ (tag || undefined) };
    },
    inFront: (seat) => {
      const force = forcesOn(scene.table).find(({ seats }) => seats.includes(seat));
      return force ? sumOf(force) : gettext("empty");
    },
    button: {
      label:
        chosen === null ? gettext("Choose a card") : gettext("Play %(card)s", { card: chosen }),
      move: legal.find(({ card }) => card === chosen),
    },
    prompt: preview
      ? `${effectOf(preview)} ${advice}`
      : gettext("Your turn: tap a card to see what it would flush."),
  };
}

/** @param {ReturnType<typeof outcomeOf>} outcome */
function effectOf({ own, flushed }) {
  const losers = flushed.map(({ rank, seats }) => seats.map(() => rank).join("\u00a0+\u00a0"));
  const values = { sum: sumOf(own), cards: listed(losers) };
  return flushed.length > 0
    ? gettext("%(sum)s flushes %(cards)s.", values)
    : gettext("%(sum)s flushes nothing.", values);
}
