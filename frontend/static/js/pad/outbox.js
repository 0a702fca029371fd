/** Sends finished matches to their clubs or tournaments: at once, or when the network is back. */

import { errorMessage, sendJson } from "../lib/api.js";
import { rulesOf } from "./scoring.js";
import { randomKey } from "./store.js";

/** @import {Match, Round} from "./scoring.js" */
/** @import {Store} from "./store.js" */

/**
 * @typedef {NonNullable<Match["savedTo"]>} Destination
 * @typedef {{match: Match, refusal?: string}} Letter
 */

const RETRY_MS = 15_000;
const VERSIONS_KEPT = 20;

/**
 * @param {Match} match
 * @param {Round} round
 */
const written = (match, { counts, caller }) =>
  rulesOf(match).hasCaller ? { sums: counts, caller } : { cards_left: counts };

/** @param {Match | undefined} match */
const versionOf = (match) => match?.versions?.at(-1);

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
    const versions = [...(before.versions ?? []), randomKey()].slice(-VERSIONS_KEPT);
    const savedRounds = JSON.stringify(before.rounds);
    const match = { ...before, savedTo, savedRounds, versions, picks: {}, isEdited: false };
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

  /** Tries each waiting match once, so that one which fails holds up no other. */
  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    const tried = new Set();
    for (let match = this.#next(tried); match; match = this.#next(tried)) {
      tried.add(versionOf(match));
      /** @type {Letter | null} */
      let after = null;
      try {
        await deliver(match);
      } catch (error) {
        if (!isRefusal(error)) continue;
        after = { match, refusal: errorMessage(error) };
      }
      // A correction may have been queued meanwhile.
      const queued = this.#store.pad.outbox[match.key]?.match;
      if (versionOf(queued) === versionOf(match)) this.#put(match.key, after);
    }
    this.#isSending = false;
  }

  /** @param {Set<unknown>} tried Versions. */
  #next(tried) {
    const letters = Object.values(this.#store.pad.outbox);
    return letters.find(({ match, refusal }) => !refusal && !tried.has(versionOf(match)))?.match;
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
 * Saves a match. It replaces only a version that this pad has loaded or sent, so that a late
 * attempt cannot undo somebody else's correction.
 * @param {Match} match
 */
async function deliver(match) {
  const { key, game, options, savedTo, playedOn, versions = [] } = match;
  const [version, replaces] = [versionOf(match), versions.slice(0, -1)];
  const rounds = match.rounds.map((round) => written(match, round));
  const route = savedTo?.route ?? "";
  if (!savedTo?.members) return void (await sendJson("POST", route, { rounds, version, replaces }));
  const played = { game, options, members: savedTo.members, rounds, version, played_on: playedOn };
  const stored = await sendJson("POST", route, { key, ...played });
  if (stored.version !== version && replaces.length > 0) {
    await sendJson("PATCH", `${route}${stored.id}/`, { ...played, replaces });
  }
}

/** @param {unknown} error Whether waiting would not help. */
function isRefusal(error) {
  const status = error instanceof Error ? Number(error.cause) : 0;
  return status >= 400 && status < 500 && status !== 429;
}
