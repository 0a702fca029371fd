/** Scores a match with real cards, as `games/engine/real_cards.py` does. It draws nothing. */

/**
 * @typedef {{counts: number[], caller: number | null}} Round Sums in FOX!, and else cards left.
 * @typedef {{limit?: number, max_rounds?: number, first_to_limit_wins?: boolean}} Options
 * @typedef {{code: "out_of_range" | "beyond_deck" | "nobody_out", seat: number | null}} Fault
 * @typedef {{round: Round, scores: number[], totals: number[], halved: number[]}} Line
 * @typedef {{lines: Line[], totals: number[], places: number[], finished: boolean}} Sheet
 *
 * @typedef {object} Match
 * @property {string} key Random. By it a club stores the match only once.
 * @property {string} game
 * @property {string} title
 * @property {string[]} names
 * @property {Options} options
 * @property {Round[]} rounds
 * @property {{name: string, url: string, route: string, members?: (number | null)[]}} [savedTo]
 *   A club, with its members by seat, or a tournament.
 * @property {string} [savedRounds] As JSON, those that were last sent there. Empty if it was given up.
 * @property {string[]} [versions] The names of what was loaded and sent, the latest last.
 * @property {string} [playedOn] The day of its last round, as 2027-02-10.
 * @property {Record<string, Record<number, number | null>>} [picks] By club and seat, the members
 *   who were chosen since it was last sent. Null is a visitor.
 * @property {boolean} [isEdited] Whether its players or its day have changed since then.
 *
 * @typedef {object} Rules
 * @property {(seats: number) => [number, number]} range What one seat can have.
 * @property {(counts: number[]) => Fault["code"] | false} faultOfAll
 * @property {(round: Round) => number[]} scores
 * @property {boolean} [hasCaller]
 * @property {number[]} [halves] The totals that are halved.
 */

const CALL_HELD = -5;
const CALL_FAILED = 15;
const FOX_LEAST = -2;
const FOX_MOST = 327;
const SVALTA_MOST = 51;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {Record<string, Rules>} */
const RULES = {
  fox: {
    hasCaller: true,
    halves: [50, 100],
    range: () => [FOX_LEAST, FOX_MOST],
    faultOfAll: (sums) =>
      (sum(sums) > FOX_MOST || sum(sums.filter((one) => one < 0)) < FOX_LEAST) && "beyond_deck",
    scores: ({ counts, caller }) =>
      counts.map((own, seat) => {
        if (seat !== caller) return own;
        const isLowest = counts.every((other, at) => at === seat || own < other);
        return own + (isLowest ? CALL_HELD : CALL_FAILED);
      }),
  },
  fuji_flush: {
    range: (seats) => [0, seats >= 7 ? 5 : 6],
    faultOfAll: (counts) => !counts.includes(0) && "nobody_out",
    scores: ({ counts }) => counts,
  },
  svalta_rav: {
    range: () => [0, SVALTA_MOST],
    faultOfAll: (counts) => sum(counts) > SVALTA_MOST && "beyond_deck",
    scores: ({ counts }) => counts.map((count) => (count === Math.min(...counts) ? 0 : count)),
  },
};

/** @param {Match} match */
export function rulesOf(match) {
  return /** @type {Rules} */ (RULES[match.game]);
}

/**
 * Returns why the counts cannot be a round's, or null. A count that is not yet entered is null.
 * @param {Match} match
 * @param {(number | null)[]} counts
 * @returns {Fault | null}
 */
export function findFault(match, counts) {
  const [least, most] = rulesOf(match).range(counts.length);
  const seat = counts.findIndex((count) => count !== null && (count < least || count > most));
  if (seat >= 0) return { code: "out_of_range", seat };
  const entered = counts.filter((count) => count !== null);
  const code = entered.length === counts.length && rulesOf(match).faultOfAll(entered);
  return code ? { code, seat: null } : null;
}

/**
 * Scores the rounds up to the match's end. A correction may leave more after it.
 * @param {Match} match
 * @returns {Sheet}
 */
export function scoreMatch(match) {
  const rules = rulesOf(match);
  const { limit = Infinity, max_rounds: mostRounds = 1 } = match.options;
  /** @type {Line[]} */
  const lines = [];
  let totals = match.names.map(() => 0);
  const isOver = () => lines.length >= mostRounds || Math.max(...totals) >= limit;
  for (const round of match.rounds) {
    if (isOver()) break;
    const scores = rules.scores(round);
    const added = totals.map((total, seat) => total + (scores[seat] ?? 0));
    const halved = added.flatMap((total, seat) =>
      scores[seat] && rules.halves?.includes(total) ? [seat] : [],
    );
    totals = added.map((total, seat) => (halved.includes(seat) ? total / 2 : total));
    lines.push({ round, scores, totals, halved });
  }
  const sign = match.options.first_to_limit_wins ? -1 : 1;
  const places = totals.map((own) => 1 + totals.filter((one) => sign * one < sign * own).length);
  return { lines, totals, places, finished: isOver() };
}
