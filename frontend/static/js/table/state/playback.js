/** Turns states into steps, and plays them in order, faster when several are waiting. */

/** @import {Move, State, TableEvent} from "../../lib/protocol.js" */
/** @import {Step} from "../contracts.js" */

export class Playback {
  /** @type {Step[]} The queue. The first step is being shown. */
  steps = [];
  #running = false;
  #animate;
  #onShown;

  /**
   * @param {(step: Step, tempo: number) => Promise<void>} animate
   * @param {(step: Step) => void} onShown
   */
  constructor(animate, onShown) {
    this.#animate = animate;
    this.#onShown = onShown;
  }

  /** @param {Step[]} steps */
  add(steps) {
    this.steps.push(...steps);
    queueMicrotask(() => this.#run());
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    for (let step = this.steps[0]; step; step = this.steps[0]) {
      try {
        await this.#animate(step, tempoFor(step, this.steps.length - 1));
      } catch (error) {
        // The next state lays every card again, so one broken animation need not stop the table.
        reportError(error);
      }
      this.steps.shift();
      this.#onShown(step);
    }
    this.#running = false;
  }
}

/**
 * @param {Step} step
 * @param {number} backlog
 */
function tempoFor(step, backlog) {
  if (document.hidden) return 0;
  if (step.state.recap) return backlog > 12 ? 0.35 : 0.8;
  if (backlog > 16) return 0;
  if (step.tempo !== undefined) return step.tempo;
  // Missed moves always start as a backlog, but the player should be able to follow them.
  if (step.missed) return 0.7;
  if (backlog > 6) return 0.2;
  if (backlog > 2) return 0.45;
  return backlog > 0 ? 0.8 : 1;
}

/**
 * Returns the steps that lead to a state: the moves that were missed, or else its own move.
 * @param {State} state
 * @returns {Step[]}
 */
export function stepsTo(state) {
  if (!state.move) return [];
  const missed = Boolean(state.missed?.length);
  const moves = (missed && state.missed) || [state.move];
  const events = (missed && state.missed_events) || [state.view.events];
  const entries = moves.map((move, index) => ({ move, events: events[index] ?? [] }));
  return stepsFrom(entries, state, missed);
}

/**
 * Returns the steps of the round so far, from a state that has its `log`.
 * @param {State} state
 */
export function loggedSteps(state) {
  return stepsFrom(state.log ?? [], state, false);
}

/**
 * @param {{move: Move, events: TableEvent[]}[]} entries The last of them led to the state.
 * @param {State} state
 * @param {boolean} missed
 * @returns {Step[]}
 */
function stepsFrom(entries, state, missed) {
  return entries.map(({ move, events }, index) => ({
    seq: state.seq - entries.length + index + 1,
    move,
    events,
    state,
    later: entries.slice(index + 1).flatMap((entry) => entry.events),
    missed,
    discardTop: state.log?.at(index - entries.length)?.discard_top,
  }));
}
