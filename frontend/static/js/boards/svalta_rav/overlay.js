/** Works out which ranks fit, and what a card would do to the next player. */

import { gettext } from "../../lib/i18n.js";
import { nameAt } from "../../table/state/selectors.js";
import { DRAWS_CAUSED, EIGHT, fittingRanks, rankOf } from "./cards.js";
import { cardCount, stampFor } from "./describe.js";

/** @import {Move} from "../../lib/protocol.js" */
/** @import {Face, HandGame, Tag} from "../hands/game.js" */

/** @type {HandGame["overlayOf"]} */
export function overlayOf({ table, latest }, scene, { legal, aimed }) {
  const next = ((scene.you ?? 0) + 1) % scene.hands.length;
  const name = nameAt(table, next);
  /** @type {(face: Face) => {label: string, tag?: Tag}} */
  const effectOf = (face) => {
    if (rankOf(face) === EIGHT && latest.options.eight_skips) {
      const label = gettext("Play it, and %(name)s misses a turn", { name });
      return { label, tag: stampFor("skip", 1) };
    }
    const draws = Math.min(DRAWS_CAUSED[rankOf(face)] ?? 0, scene.stock);
    if (draws === 0) return { label: gettext("Play it") };
    const values = { name, cards: cardCount(draws) };
    const label = gettext("Play it, and %(name)s draws %(cards)s", values);
    return { label, tag: stampFor("penalty", draws) };
  };
  const threat = aimed !== null && effectOf(aimed).tag;

  const fox = scene.pile > 0 ? scene.top : null;
  const fits = fox === null ? [] : fittingRanks(fox, Boolean(latest.options.ace_wraps));
  const either = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  const ranks = either.format(fits.map(String));
  const move = legal.find(({ type }) => type !== "play");
  const passes = move ? move.type === "pass" : fox !== null && scene.stock === 0;
  return {
    tags: new Map(threat ? [[`hand:${next}`, threat]] : []),
    notes: ranks && !scene.turned ? [gettext("%(ranks)s fits", { ranks })] : [],
    previewPlay: (face) => ({ label: effectOf(face).label }),
    button: { label: passes ? gettext("Pass") : gettext("Draw a card"), move },
    prompt: promptOf(move, ranks),
  };
}

/**
 * @param {Move | undefined} move The draw or pass that you must make if no card fits.
 * @param {string} ranks
 */
function promptOf(move, ranks) {
  if (!move) return gettext("Your turn: play %(ranks)s.", { ranks });
  return move.type === "draw"
    ? gettext("Your turn. You have no %(ranks)s, so draw a card.", { ranks })
    : gettext("Your turn. You have no %(ranks)s and the stock is empty, so you pass.", { ranks });
}
