/** A lesson's guide: shows each line, suggests its move, and at the end offers a real match. */

import { button, element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @import {Advice, Guide} from "../table/contracts.js" */
/** @import {LessonSource} from "./source.js" */

/** @implements {Guide} */
export class LessonGuide {
  node = element("progress", { "aria-label": gettext("How far you have come") });
  #source;
  #endButtons;

  /**
   * @param {LessonSource} source
   * @param {Element[]} endButtons The buttons for when the lesson is over.
   */
  constructor(source, endButtons) {
    this.#source = source;
    this.#endButtons = endButtons;
    this.node.max = source.script.steps.length;
  }

  start() {
    // Answer a tap on an unlit card. The board ignores it, which would puzzle a beginner.
    /** @param {Event} event */
    const onTap = ({ target }) => {
      const unlit = target instanceof Element && target.closest('.felt [aria-disabled="true"]');
      if (unlit && document.querySelector("[data-suggested]")) this.#source.showReminder();
    };
    document.addEventListener("click", onTap, { capture: true });
  }

  /** @returns {Advice} */
  advise() {
    const { step, done, waiting, script } = this.#source;
    this.node.value = done;
    const text = step?.line ?? script.last_line;
    if (!step) {
      return {
        move: null,
        text,
        interlude: { kind: "taught", text, buttons: () => this.#endButtons },
      };
    }
    if (!waiting) return { move: null, text: step.task ? gettext("Now see what happens.") : text };
    if (step.task) return { move: step.task, text };
    const next = { class: "button primary", name: "next" };
    const buttons = () => [button(gettext("Next"), () => this.#source.proceed(), next)];
    return { move: null, text, interlude: { kind: `step-${done}`, text, buttons } };
  }

  keys() {
    return [];
  }
}
