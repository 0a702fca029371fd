/** The board of Fuji Flush. */

import { gettext } from "../../lib/i18n.js";
import { HandsBoard } from "../hands/board.js";
import { artFor } from "../hands/game.js";
import { describeEvents, scoreNote, scoring, stampFor } from "./describe.js";
import { overlayOf } from "./overlay.js";

/** @import {Stage} from "../../table/contracts.js" */

/** @param {Stage} stage */
export function createBoard(stage) {
  return new HandsBoard(stage, {
    artOf: artFor("fuji_flush"),
    rankOf: Number,
    nameOf: String,
    pileName: gettext("Discards"),
    playsInFront: true,
    confirms: true,
    overlayOf,
    stampFor,
    describeEvents,
    scoreNote,
    scoring,
    keys: () => [
      ["Enter", gettext("Choose a card; press again to play it")],
      ["1–6", gettext("The same, for a lit card counted from the left")],
      ["Esc", gettext("Cancel")],
    ],
  });
}
