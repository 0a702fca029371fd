/** One place on the table where a card can lie. */

import { element, fill, setAttributes } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { createCard, paintCard } from "../../table/board-kit/cards.js";
import { flourish } from "../../table/board-kit/motion.js";
import { faceOf } from "./scene.js";
import { artOf } from "./view.js";

/** @import {Icon} from "../../lib/icons.js" */
/** @import {Card} from "./scene.js" */

const FLIP = [{ transform: "scaleX(0)" }, { transform: "scaleX(1)" }];

export class Spot {
  #sprite;
  #card;
  #mark = element("span", { class: "spot-mark" });
  /** @type {Card | undefined} */
  #lying;

  /**
   * @param {string} key
   * @param {string} sprite
   * @param {Node[]} extras
   */
  constructor(key, sprite, ...extras) {
    this.#sprite = sprite;
    this.#card = createCard(artOf(sprite, null));
    const attributes = { type: "button", class: "spot", "data-spot": key };
    this.node = element("button", attributes, this.#card, this.#mark, ...extras);
  }

  bounds() {
    return this.node.getBoundingClientRect();
  }

  /**
   * @param {object} look
   * @param {Card | undefined} look.card
   * @param {string} look.label
   * @param {string | null} look.lit What a tap does.
   * @param {Icon | undefined} look.mark
   * @param {boolean} look.chosen
   * @param {boolean} look.suggested
   * @param {boolean} look.pending
   * @param {boolean} look.draggable
   */
  draw({ card, label, lit, mark, chosen, suggested, pending, draggable }) {
    const face = card ? faceOf(card) : null;
    const turned = paintCard(this.#card, artOf(this.#sprite, face));
    if (turned && card && card === this.#lying) flourish(this.#card, FLIP, 220);
    this.#lying = card;
    this.#card.hidden = !card;
    setAttributes(this.node, {
      "aria-label": label,
      "aria-disabled": lit === null,
      tabindex: lit === null ? -1 : 0,
      "data-lit": lit,
      "data-face": face,
      "data-empty": !card,
      "data-penalty": Boolean(card?.penalty),
      "data-mark": mark ?? null,
      "data-chosen": chosen,
      "data-suggested": suggested,
      "data-pending": pending,
      "data-draggable": draggable,
    });
    const badge = chosen ? "check" : mark;
    fill(this.#mark, badge ?? null, () => [badge && icon(badge)]);
  }
}
