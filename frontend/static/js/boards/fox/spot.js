/** One place on the table where a card can lie. */

import { element, rebuildIfChanged, setAttributes } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { createCard, setCardArt } from "../../table/board-kit/cards.js";
import { animateNode, FLIP } from "../../table/board-kit/motion.js";
import { faceOf } from "./scene.js";
import { artOf } from "./view.js";

/** @import {Icon} from "../../lib/icons.js" */
/** @import {Card} from "./scene.js" */

export class Spot {
  #sprite;
  #card;
  #mark = element("span", { class: "spot-mark" });
  /** @type {Card | undefined} */
  #lastCard;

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
   * @param {object} props
   * @param {Card | undefined} props.card
   * @param {string} props.label
   * @param {string | null} props.lit What a tap does.
   * @param {Icon | undefined} props.mark
   * @param {boolean} props.chosen
   * @param {boolean} props.suggested
   * @param {boolean} props.pending
   * @param {boolean} props.draggable
   */
  draw({ card, label, lit, mark, chosen, suggested, pending, draggable }) {
    const face = card ? faceOf(card) : null;
    const turned = setCardArt(this.#card, artOf(this.#sprite, face));
    if (turned && card && card === this.#lastCard) animateNode(this.#card, FLIP, 220);
    this.#lastCard = card;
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
    rebuildIfChanged(this.#mark, badge ?? null, () => [badge && icon(badge)]);
  }
}
