/** The three buttons of FOX!: Throw in, the current step (Ready, Skip, Cancel…) and FOX! */

import { button, element, setAttributes, setText, TAP_GUARD_MS } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { createCard, setCardArt } from "../../table/board-kit/cards.js";
import { artOf, MAX_MISSES, topFaceOf, viewOf } from "./view.js";

/** @import {Model, Stage} from "../../table/contracts.js" */
/** @import {Offers} from "./offers.js" */
/** @import {FoxView} from "./view.js" */

export class Controls {
  #stage;
  #target;
  #throwNote = element("small");
  /** @type {string | undefined} */
  #stepKind;
  #guardTimer = 0;

  /**
   * @param {Stage} stage
   * @param {Record<"throw" | "step" | "call", () => void>} actions
   */
  constructor(stage, actions) {
    this.#stage = stage;
    this.#target = createCard(artOf(stage.sprite, null));
    const label = element("span", {}, gettext("Throw in"), this.#throwNote);
    const attributes = { type: "button", class: "button", name: "throw" };
    this.throwButton = element("button", attributes, this.#target, label);
    // Unlike the other two buttons, this one also reports taps while it is disabled.
    this.throwButton.addEventListener("click", actions.throw);
    this.stepButton = button("", actions.step, { name: "step" });
    this.callButton = button(gettext("FOX!"), actions.call, { name: "fox" });
    this.node = element(
      "div",
      { class: "fox-controls" },
      this.throwButton,
      this.stepButton,
      this.callButton,
    );
  }

  /**
   * @param {Model} model
   * @param {Offers} offers
   * @param {string | null} suggested
   */
  draw(model, offers, suggested) {
    // Show the newest target, which the pile itself may not show yet.
    const view = viewOf(model.latest);
    const face = view.phase === "over" ? null : topFaceOf(view);
    setCardArt(this.#target, artOf(this.#stage.sprite, face));
    setText(this.#throwNote, throwNote(view, model.latest.seat ?? 0));
    setAttributes(this.throwButton, {
      "aria-disabled": !offers.canThrow,
      "aria-pressed": offers.mode === "throw",
    });
    setAttributes(this.callButton, { "aria-disabled": !offers.call });

    // A new target is a new meaning too, or a tap could give up one that was not seen.
    const meaning = offers.button?.target ?? offers.button?.kind;
    if (meaning !== this.#stepKind) this.#guardStepButton(meaning);
    setText(this.stepButton, offers.button?.label ?? "");
    this.stepButton.hidden = !offers.button;
    this.stepButton.classList.toggle("primary", Boolean(offers.button?.move));
    setAttributes(this.stepButton, { "aria-disabled": this.#guardTimer !== 0 });
    for (const node of [this.throwButton, this.stepButton, this.callButton]) {
      const usable = node.getAttribute("aria-disabled") === "false";
      setAttributes(node, { "data-suggested": usable && node.name === suggested });
    }
  }

  /**
   * Disables the middle button for a moment, because its meaning has just changed.
   * @param {string | undefined} kind
   */
  #guardStepButton(kind) {
    this.#stepKind = kind;
    clearTimeout(this.#guardTimer);
    this.#guardTimer = 0;
    if (kind === undefined || kind === "cancel") return;
    this.#guardTimer = window.setTimeout(() => {
      this.#guardTimer = 0;
      this.#stage.redraw();
    }, TAP_GUARD_MS);
  }
}

/**
 * @param {FoxView} view
 * @param {number} seat
 */
function throwNote({ misses, sour, target, throwers, phase }, seat) {
  const left = MAX_MISSES - (misses[seat] ?? 0);
  if (left > 0 && target > 0 && phase !== "over") {
    if (sour) return gettext("The pile is sour");
    if (!throwers.includes(seat)) return gettext("Already thrown");
  }
  return ngettext("%(count)s miss left", "%(count)s misses left", left);
}
