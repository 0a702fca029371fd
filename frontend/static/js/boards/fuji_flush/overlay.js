/** Works out the sums on the table, and the preview of the card that you are about to play. */

import { formatList, gettext } from "../../lib/i18n.js";
import { forcesOn, outcomeOf, sumText } from "./sums.js";

/** @import {Face, HandGame, Tag} from "../hands/game.js" */
/** @import {Force} from "./sums.js" */

/** @typedef {ReturnType<typeof outcomeOf>} Outcome */

/** @type {HandGame["overlayOf"]} */
export function overlayOf(_model, scene, { legal, aimed, chosen }) {
  /** @param {Face} card */
  const outcome = (card) => outcomeOf(scene.table, scene.you ?? 0, card);
  const preview = aimed === null ? null : outcome(aimed);
  const joined = (preview?.forces ?? forcesOn(scene.table)).filter(({ seats }) => seats.length > 1);

  /** @type {Map<string, Tag | undefined>} */
  const tags = new Map();
  for (const force of joined) {
    for (const seat of force.seats) tags.set(`table:${seat}`, sumTag(force));
  }
  for (const { seats, worth } of preview?.flushed ?? []) {
    const text = `${worth} < ${preview?.own.worth}`;
    for (const seat of seats) tags.set(`table:${seat}`, { text, tone: "bad" });
  }
  // A card that is being flushed or pushed through shows its stamp instead of its sum.
  for (const [key] of scene.stamps) if (!preview) tags.delete(key);

  for (const [seat, hand] of scene.hands.entries()) {
    // Count a card in flight too, and none while a flushed card is yet to be replaced.
    const left = hand.length + (scene.table[seat] ? 1 : 0);
    if (left !== 1 || scene.turned || scene.stamps.get(`table:${seat}`)?.tone === "bad") continue;
    tags.set(`hand:${seat}`, { text: gettext("Last card!"), tone: "alert", spoken: true });
  }

  return {
    tags,
    notes: joined.map(sumText),
    previewPlay: (card) => {
      const played = outcome(card);
      return { label: effectText(played), tag: sumTag(played.own, "→") };
    },
    frontLabel: (seat) => {
      const force = forcesOn(scene.table).find(({ seats }) => seats.includes(seat));
      return force ? sumText(force) : gettext("empty");
    },
    button: {
      label:
        chosen === null ? gettext("Choose a card") : gettext("Play %(card)s", { card: chosen }),
      move: legal.find(({ card }) => card === chosen),
    },
    prompt: promptOf(preview, chosen !== null),
  };
}

/**
 * @param {Force} force
 * @param {string} sign
 * @returns {Tag | undefined}
 */
function sumTag({ seats, worth }, sign = "=") {
  return seats.length > 1 ? { text: `${sign} ${worth}`, tone: "sum" } : undefined;
}

/**
 * @param {Outcome | null} preview
 * @param {boolean} chosen
 */
function promptOf(preview, chosen) {
  if (!preview) return gettext("Your turn: tap a card to see what it would flush.");
  const effect = effectText(preview);
  return chosen
    ? gettext("%(effect)s Tap it again to play it.", { effect })
    : gettext("Your turn. %(effect)s", { effect });
}

/** @param {Outcome} outcome */
function effectText({ own, flushed }) {
  const losers = flushed.map(({ rank, seats }) => seats.map(() => rank).join("\u00a0+\u00a0"));
  const values = { sum: sumText(own), cards: formatList(losers) };
  return flushed.length > 0
    ? gettext("%(sum)s flushes %(cards)s.", values)
    : gettext("%(sum)s flushes nothing.", values);
}
