/** Sends finished matches to their clubs or tournaments: at once, or when the network is back. */

import { errorMessage, sendJson } from "../lib/api.js";
import { rulesOf } from "./scoring.js";

/** @import {Match, Round} from "./scoring.js" */
/** @import {Store} from "./store.js" */

/**
 * @typedef {NonNullable<Match["savedTo"]>} Destination
 * @typedef {{match: Match, refusal?: string}} Letter
 */

const RETRY_MS = 15_000;

/**
 * @param {Match} match
 * @param {Round} round
 */
const written = (match, { counts, caller }) =>
  rulesOf(match).hasCaller ? { sums: counts, caller } : { cards_left: counts };

/** @param {Record<string, unknown>[]} rounds The server may give a round's keys in any order. */
const fingerprint = (rounds) => JSON.stringify(rounds, ["sums", "caller", "cards_left"]);

export class Outbox {
  #store;
  #isSending = false;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    window.addEventListener("online", () => this.send());
    setInterval(() => this.send(), RETRY_MS);
  }

  /**
   * Queues the pad's match, in place of an earlier version of it.
   * @param {Destination} savedTo
   * @param {number} rounds How many of its rounds count.
   */
  add(savedTo, rounds) {
    const { match: before, outbox } = this.#store.pad;
    if (!before) return;
    const match = { ...before, savedTo, savedRounds: JSON.stringify(before.rounds) };
    const letter = { match: { ...match, rounds: match.rounds.slice(0, rounds) } };
    this.#store.update({ match, outbox: { ...outbox, [match.key]: letter } });
    this.send();
  }

  /** @param {Match} match One that was refused. */
  retry(match) {
    this.#put(match.key, { match });
    this.send();
  }

  /** @param {string} key */
  giveUp(key) {
    const { match } = this.#store.pad;
    if (match?.key === key) this.#store.update({ match: { ...match, savedRounds: "" } });
    this.#put(key, null);
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let letter = this.#next(); letter; letter = this.#next()) {
      const { match } = letter;
      /** @type {Letter | null} */
      let after = null;
      try {
        await deliver(match);
      } catch (error) {
        if (!isRefusal(error)) break;
        after = { match, refusal: errorMessage(error) };
      }
      // A correction may have been queued meanwhile.
      const queued = this.#store.pad.outbox[match.key]?.match;
      if (queued?.savedRounds === match.savedRounds) this.#put(match.key, after);
    }
    this.#isSending = false;
  }

  #next() {
    return Object.values(this.#store.pad.outbox).find(({ refusal }) => !refusal);
  }

  /**
   * @param {string} key
   * @param {Letter | null} letter
   */
  #put(key, letter) {
    const { [key]: _, ...others } = this.#store.pad.outbox;
    this.#store.update({ outbox: letter ? { ...others, [key]: letter } : others });
  }
}

/**
 * Saves a match. If its key is stored already with other rounds, that is corrected.
 * @param {Match} match
 */
async function deliver(match) {
  const { key, game, options, savedTo } = match;
  const rounds = match.rounds.map((round) => written(match, round));
  const played = { game, options, members: savedTo?.members, rounds };
  const route = savedTo?.route ?? "";
  if (!savedTo?.members) return void (await sendJson("POST", route, { rounds }));
  const stored = await sendJson("POST", route, { key, ...played });
  if (fingerprint(stored.rounds) !== fingerprint(rounds)) {
    await sendJson("PATCH", `${route}${stored.id}/`, played);
  }
}

/** @param {unknown} error Whether waiting would not help. */
function isRefusal(error) {
  const status = error instanceof Error ? Number(error.cause) : 0;
  return status >= 400 && status < 500 && status !== 429;
}
