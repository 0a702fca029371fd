/** The `Scoring` of a match that is played in rounds until a total reaches a limit. */

import { gettext } from "../../lib/i18n.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Scoring} from "../contracts.js" */

/** The engine's cap on rounds when nobody has asked for one. */
const UNCAPPED = 100;

/**
 * @param {(options: State["options"]) => boolean} [highestWins]
 * @returns {Scoring}
 */
export function scoringByRounds(highestWins = () => false) {
  return {
    rounds: true,
    label: gettext("Total"),
    totals: ({ view }) => view.totals,
    goal: ({ options }) => goalText(options, highestWins(options)),
  };
}

/**
 * @param {State["options"]} options
 * @param {boolean} highestWins
 */
function goalText(options, highestWins) {
  const values = { limit: String(options.limit), round: String(options.max_rounds) };
  const capped = Number(options.max_rounds) < UNCAPPED;
  if (highestWins) {
    return capped
      ? gettext(
          "Highest total wins, when someone reaches %(limit)s or after round %(round)s.",
          values,
        )
      : gettext("Highest total wins, when someone reaches %(limit)s.", values);
  }
  return capped
    ? gettext("Lowest total wins, when someone reaches %(limit)s or after round %(round)s.", values)
    : gettext("Lowest total wins, when someone reaches %(limit)s.", values);
}
