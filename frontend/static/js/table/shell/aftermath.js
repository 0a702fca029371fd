/** What the result gains once a match is stored: ratings, the seal's check and your progress. */

import { getJson } from "../../lib/api.js";
import { element } from "../../lib/dom.js";
import { formatSigned, gettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { checkSeal } from "../../seal/check.js";
import { loadSavedSeal } from "../../seal/contribute.js";

/** @import {Table} from "../../lib/protocol.js" */
/** @import {SealCheck} from "../../seal/check.js" */
/** @import {FinalResult} from "../contracts.js" */

const RETRY_MS = 3000;

/**
 * Fetches it all. It retries, since a phone may be offline.
 * @param {string} matchId
 * @param {Pick<Table, "preset" | "you">} [table]
 * @returns {Promise<FinalResult>}
 */
export async function fetchFinalResult(matchId, { preset, you } = { you: null }) {
  const route = `/api/v1/matches/${matchId}/`;
  for (;;) {
    const asked = [getJson(route), getJson(`${route}record/`), you !== null && ownNote(matchId)];
    const [match, record, own] = await Promise.all(asked).catch(() => []);
    if (match && record) {
      const seal = checkSeal(record, record.seal?.hash, loadSavedSeal(matchId));
      if (preset && seal.holds) {
        seal.text = gettext(
          "The cards were fixed before you began, and are the same for everyone. So no random value of yours could be mixed in.",
        );
      }
      const ratingNotes = match.ratings?.map(ratingNote) ?? [];
      return { seal, ratingNotes, notes: [own, sealNote(seal, preset)] };
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {string} matchId */
async function ownNote(matchId) {
  const answer = await fetch(`/matches/${matchId}/aftermath/`);
  const page = new DOMParser().parseFromString(answer.ok ? await answer.text() : "", "text/html");
  const parts = [...page.body.children];
  return parts.length > 0 && element("div", { class: "result-own" }, ...parts);
}

/**
 * @param {SealCheck} check
 * @param {boolean} [preset]
 */
function sealNote({ holds, proven, text }, preset) {
  if (!holds) return element("p", { class: "seal-verdict", role: "alert" }, icon("close"), text);
  const unproven = preset
    ? gettext("Everyone gets these same cards")
    : gettext("The shuffles are only partly checked");
  const summary = proven
    ? element("summary", {}, icon("check"), gettext("The shuffles have been checked"))
    : element("summary", {}, unproven);
  return element("details", { class: "seal-verdict", "data-holds": true }, summary, text);
}

/** @param {{before: number, change: number}} rating */
function ratingNote({ before, change }) {
  const after = Math.round(before + change);
  const shown = after - Math.round(before);
  const values = { rating: after, change: shown ? formatSigned(shown) : "±0" };
  const text = gettext("Rating %(rating)s (%(change)s)", values);
  return element("span", { class: "result-rating", "data-sign": Math.sign(shown) }, text);
}
