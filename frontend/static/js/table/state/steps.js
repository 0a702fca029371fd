/** Turns states into the moves that lead to them. */

/** @import {Step} from "../contracts.js" */
/** @import {State} from "../../lib/protocol.js" */

/**
 * The moves that were missed before a state, or else its own move.
 * @param {State} state
 * @returns {Step[]}
 */
export function stepsTo(state) {
  if (!state.move) return [];
  const missed = Boolean(state.missed?.length);
  const moves = (missed && state.missed) || [state.move];
  const events = (missed && state.missed_events) || [state.view.events];
  return moves.map((move, index) => ({
    seq: state.seq - moves.length + index + 1,
    move,
    events: events[index] ?? [],
    state,
    later: events.slice(index + 1).flat(),
    missed,
  }));
}
