/** Where to tap next to make the suggested move. Some moves take two taps. */

import { placesOf } from "./offers.js";
import { DISCARD } from "./view.js";

/** @import {Move} from "../../lib/protocol.js" */
/** @import {Offers} from "./offers.js" */

/**
 * @param {Move | null} move
 * @param {Offers} offers
 * @returns {string | null} The key of a spot, or the name of a button.
 */
export function nextTap(move, { intent, spots, button, call, canThrow }) {
  if (!move) return null;
  const places = placesOf(move);
  /** @type {(key: string | undefined) => string | null} */
  const lit = (key) => (key && spots.has(key) ? key : null);
  if (intent) {
    const astray = intent.kind === "swap" && !places.includes(intent.key);
    // The middle button is now Cancel.
    if (intent.kind !== move.type || astray) return "step";
    return lit(places.find((key) => intent.kind !== "swap" || key !== intent.key));
  }
  if (move.type === "throw") return canThrow ? "throw" : null;
  if (move.type === "fox") return call && "fox";
  if (move.type === button?.kind) return "step";
  return lit(move.type === "take" ? DISCARD : places[0]);
}
