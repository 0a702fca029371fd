/** What is known once a match has been finalized: its rating changes, and whether its seal holds. */

import { getJson } from "../../lib/api.js";
import { witnessOf } from "../../seal/contribute.js";

/** @import {Verdict} from "../../seal/check.js" */

/**
 * @typedef {object} Aftermath
 * @property {{before: number, change: number}[] | null} ratings By seat.
 * @property {Verdict} seal
 */

const RETRY_MS = 3000;

/**
 * Keeps trying, since a match often ends just as a phone is put away.
 * @param {string} matchId
 * @returns {Promise<Aftermath>}
 */
export async function fetchAftermath(matchId) {
  const route = `/api/v1/matches/${matchId}/`;
  for (;;) {
    const answers = await Promise.all([getJson(route), getJson(`${route}record/`)]).catch(() => []);
    const [match, record] = answers;
    if (match && record) {
      const { checkSeal } = await import("../../seal/check.js");
      const seal = checkSeal(record, record.seal?.hash, witnessOf(matchId));
      return { ratings: match.ratings, seal };
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
