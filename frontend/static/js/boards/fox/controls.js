/** Three buttons that never move: throw in, the step at hand, and FOX! */

import { SETTLE_MS } from "../../lib/dialogs.js";
import { button, element, setAttributes, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { createCard, paintCard } from "../../table/board-kit/cards.js";
import { artOf, MAX_MISSES, viewOf } from "./view.js";

/** @import {Model, Stage} from "../../table/contracts.js" */
/** @import {Offers} from "./offers.js" */
/** @import {FoxView} from "./view.js" */

export class Controls {
  #stage;
  #target;
  #remark = element("small");
  /** @type {string | undefined} */
  #stepKind;
  #settling = 0;

  /**
   * @param {Stage} stage
   * @param {Record<"arm" | "step" | "call", () => void>} actions
   */
  constructor(stage, actions) {
    this.#stage = stage;
    this.#target = createCard(artOf(stage.sprite, null));
    const words = element("span", {}, gettext("Throw in"), this.#remark);
    const attributes = { type: "button", class: "button", name: "throw" };
    this.arm = element("button", attributes, this.#target, words);
    // Unlike the other two, it reports a tap also when it is off.
    this.arm.addEventListener("click", actions.arm);
    this.step = button("", actions.step, { name: "step" });
    this.call = button(gettext("FOX!"), actions.call, { name: "fox" });
    this.node = element("div", { class: "fox-controls" }, this.arm, this.step, this.call);
  }

  /**
   * @param {Model} model
   * @param {Offers} offers
   * @param {string | null} suggested
   */
  draw(model, offers, suggested) {
    // The newest target, which the pile itself may not show yet.
    const view = viewOf(model.latest);
    const face = view.phase === "over" ? null : view.discard_top;
    paintCard(this.#target, artOf(this.#stage.sprite, face));
    setText(this.#remark, remarkOn(view, model.latest.seat ?? 0));
    setAttributes(this.arm, {
      "aria-disabled": !offers.canThrow,
      "aria-pressed": offers.mode === "throw",
    });
    setAttributes(this.call, { "aria-disabled": !offers.call });

    if (offers.button?.kind !== this.#stepKind) this.#settle(offers.button?.kind);
    setText(this.step, offers.button?.label ?? "");
    this.step.hidden = !offers.button;
    this.step.classList.toggle("primary", Boolean(offers.button?.move));
    setAttributes(this.step, { "aria-disabled": this.#settling !== 0 });
    for (const node of [this.arm, this.step, this.call]) {
      const usable = node.getAttribute("aria-disabled") === "false";
      setAttributes(node, { "data-suggested": usable && node.name === suggested });
    }
  }

  /**
   * The middle button changes its meaning, so for a moment after each change it does nothing.
   * @param {string | undefined} kind
   */
  #settle(kind) {
    this.#stepKind = kind;
    clearTimeout(this.#settling);
    this.#settling = 0;
    if (kind === undefined || kind === "cancel") return;
    this.#settling = window.setTimeout(() => {
      this.#settling = 0;
      this.#stage.redraw();
    }, SETTLE_MS);
  }
}

/**
 * @param {FoxView} view
 * @param {number} seat
 */
function remarkOn({ misses, sour, target, throwers, phase }, seat) {
  const left = MAX_MISSES - (misses[seat] ?? 0);
  if (left > 0 && target > 0 && phase !== "over") {
    if (sour) return gettext("The pile is sour");
    if (!throwers.includes(seat)) return gettext("Already thrown");
  }
  return ngettext("%(count)s miss left", "%(count)s misses left", left);
}
