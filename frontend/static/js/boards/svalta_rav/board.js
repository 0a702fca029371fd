/** The board of Svälta räv. */

import { gettext, pgettext } from "../../lib/i18n.js";
import { scoringByRounds } from "../../table/state/scoring.js";
import { HandsBoard } from "../hands/board.js";
import { artFor } from "../hands/game.js";
import { nameOf, rankOf } from "./cards.js";
import { cardCount, describeEvents, scoreNote, stampFor } from "./describe.js";
import { overlayOf } from "./overlay.js";

/** @import {Stage} from "../../table/contracts.js" */

/** @param {Stage} stage */
export function createBoard(stage) {
  return new HandsBoard(stage, {
    artOf: artFor("svalta_rav"),
    rankOf,
    nameOf,
    pileName: gettext("The fox"),
    countText: cardCount,
    playsInFront: false,
    confirms: false,
    autoPlays: true,
    overlayOf,
    stampFor,
    describeEvents,
    scoreNote,
    scoring: {
      ...scoringByRounds((options) => Boolean(options.first_to_limit_wins)),
      unit: pgettext("short for points", "pts"),
    },
    keys: () => [
      ["Enter", gettext("Play the card")],
      ["1–8", gettext("Play a lit card, counted from the left")],
      ["D", gettext("Draw, or pass")],
    ],
  });
}
