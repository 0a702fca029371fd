/** Checks a finished record against its seal, by the method of docs/seal.md. */

import { gettext } from "../lib/i18n.js";
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

/** @import {SavedSeal} from "./contribute.js" */

/**
 * @typedef {object} SealedRecord
 * @property {number} seats
 * @property {number} first_seat
 * @property {(number | string)[][]} shuffles
 * @property {{secret: string, values: (string | null)[]}} [seal]
 */

/** @typedef {{holds: boolean, proven?: boolean, text: string}} SealCheck */

/**
 * @param {SealedRecord} record
 * @param {string} shownHash What the record, or the table, now says that the hash was.
 * @param {SavedSeal | undefined} saved
 * @returns {SealCheck}
 */
export function checkSeal(record, shownHash, saved) {
  /** @param {string} text */
  const broken = (text) => ({ holds: false, text });
  const { secret = "", values = [] } = record.seal ?? {};
  if (toHex(sha256(fromHex(secret))) !== (saved?.hash ?? shownHash)) {
    return broken(gettext("The seal is broken: the secret is not the one that was promised."));
  }
  const included = values.includes(saved?.value ?? "");
  if (saved?.counted && !included) {
    return broken(gettext("The seal is broken: your own random value has been left out."));
  }
  // Trust `bots` only if this browser saw the start: later, a bot may have replaced a person.
  const bots = included ? (saved?.bots ?? []) : [];
  const malformed = values.some((value) => value !== null && !/^[0-9a-f]{1,64}$/.test(value));
  if (malformed || values.length !== record.seats || bots.some((seat) => values[seat] !== null)) {
    return broken(gettext("The seal is broken: it has a random value that no player sent."));
  }
  if (!cardsFollowFromKey(record, hmac(fromHex(secret), values.join(",")))) {
    return broken(gettext("The seal is broken: the cards do not follow from the secret."));
  }
  if (included) {
    const text = gettext("The seal holds: your own random value was part of every shuffle.");
    return { holds: true, proven: true, text };
  }
  const text = saved
    ? gettext("The seal holds, but no random value from this browser was part of the shuffles.")
    : gettext("The record agrees with its seal. This browser did not see the match begin.");
  return { holds: true, text };
}

/**
 * @param {SealedRecord} record
 * @param {Uint8Array} key
 */
function cardsFollowFromKey({ seats, first_seat, shuffles }, key) {
  if (randomStream(key, "first seat")(seats) !== first_seat) return false;
  return shuffles.every((cards, number) => {
    const below = randomStream(key, `shuffle ${number}`);
    const order = [...cards].sort((a, b) => Number(a > b) - Number(a < b));
    // Each step settles the last card that is left, so it can be compared at once.
    for (let last = order.length - 1; last > 0; last -= 1) {
      const chosen = below(last + 1);
      if (order[chosen] !== cards[last]) return false;
      order.copyWithin(chosen, last, last + 1);
    }
    return true;
  });
}

/**
 * @param {Uint8Array} key
 * @param {string} label
 * @returns {(bound: number) => number} Returns the stream's next unbiased number below `bound`.
 */
function randomStream(key, label) {
  let block = new DataView(new ArrayBuffer(0));
  let taken = 0;
  return (bound) => {
    for (;;) {
      if (taken % 8 === 0) block = new DataView(hmac(key, `${label}/${taken / 8}`).buffer);
      const word = block.getUint32((taken % 8) * 4);
      taken += 1;
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
    }
  };
}
