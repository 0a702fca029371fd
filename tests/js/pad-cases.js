/** Scores the matches on standard input with the pad's code, for `tests/clubs/test_scoring.py`. */

import { readFileSync } from "node:fs";
import { findFault, scoreMatch } from "../../frontend/static/js/pad/scoring.js";

const results = JSON.parse(readFileSync(0, "utf8")).map((match) => {
  const { lines, totals, places, finished } = scoreMatch(match);
  for (const [index, { counts }] of match.rounds.entries()) {
    const fault =
      index < lines.length ? findFault(match, counts) : { code: "past_end", seat: null };
    if (fault) return { ...fault, index };
  }
  return { scores: lines.map(({ scores }) => scores), totals, places, finished };
});
process.stdout.write(JSON.stringify(results));
