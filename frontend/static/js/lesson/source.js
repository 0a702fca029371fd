/** Feeds a lesson's states to the shell, a step at a time. The server has worked them all out. */

import { gettext } from "../lib/i18n.js";
import { pause } from "../table/board-kit/motion.js";
import { stepsTo } from "../table/state/playback.js";

/** @import {Move, State, Table} from "../lib/protocol.js" */
/** @import {Listener, Source} from "../table/contracts.js" */

/**
 * @typedef {object} Script
 * @property {Omit<Table, "now">} table
 * @property {State} deal
 * @property {{line: string, task: Move | null, states: State[]}[]} steps
 * @property {string} last_line
 */

/** The pause before each move of another seat, so that a beginner can follow it. */
const THINKING_MS = 700;

/** @implements {Source} */
export class LessonSource {
  /** How many steps have been played. */
  done = 0;
  /** Whether the step waits for the learner. If not, its moves are being shown. */
  waiting = false;
  /** @type {Listener | null} */
  #listener = null;
  #onShown = () => {};

  /** @param {Script} script */
  constructor(script) {
    this.script = script;
  }

  /** The current step, or undefined when the lesson is over. */
  get step() {
    return this.script.steps[this.done];
  }

  /** @param {Listener} listener */
  async start(listener) {
    this.#listener = listener;
    this.#emitTable("playing");
    await this.#show(this.script.deal);
    this.#waitForLearner();
  }

  /** @param {Move} move */
  play(move) {
    const task = this.waiting && this.step?.task;
    if (task && Object.entries(task).every(([key, value]) => move[key] === value)) this.proceed();
    else this.showReminder();
  }

  showReminder() {
    this.#listener?.onRefusal(
      this.waiting && this.step?.task
        ? gettext("Not that one just now. Follow the arrow.")
        : gettext("Not yet. First see what happens."),
    );
  }

  async proceed() {
    if (!this.waiting || !this.step) return;
    this.waiting = false;
    // Clear any reminder that is still showing.
    this.#listener?.onRefusal("");
    this.#listener?.onPending([]);
    for (const state of this.step.states) {
      if (state.move?.seat !== state.seat) await pause(THINKING_MS);
      await this.#show(state);
    }
    this.done += 1;
    if (!this.step) this.#emitTable("over");
    this.#waitForLearner();
  }

  markShown() {
    this.#onShown();
  }

  /** @param {State} state */
  #show(state) {
    return new Promise((resolve) => {
      this.#onShown = () => resolve(undefined);
      this.#listener?.onState(state, stepsTo(state));
    });
  }

  /** @param {Table["status"]} status */
  #emitTable(status) {
    this.#listener?.onTable({ ...this.script.table, status, now: new Date().toISOString() });
  }

  #waitForLearner() {
    this.waiting = true;
    this.#listener?.onPending([]);
  }
}
