/** One place for a card, with the mark of the last move and a tag. */

import { element, rebuildIfChanged, setAttributes, setText } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { createCard, setCardArt } from "../../table/board-kit/cards.js";
import { animateNode } from "../../table/board-kit/motion.js";

/** @import {Icon} from "../../lib/icons.js" */
/** @import {Face, HandGame, Tag} from "./game.js" */

const POP = [{ scale: 0.6 }, { scale: 1.25 }, { scale: 1 }];

export class Spot {
  #artOf;
  #card;
  #mark = element("span", { class: "spot-mark" });
  #tag = createTag();

  /**
   * @param {string} key
   * @param {HandGame["artOf"]} artOf
   * @param {Node[]} extras
   */
  constructor(key, artOf, ...extras) {
    this.#artOf = artOf;
    this.#card = createCard(artOf(null));
    const attributes = { type: "button", class: "spot", "data-spot": key };
    this.node = element("button", attributes, this.#card, this.#mark, this.#tag, ...extras);
  }

  /**
   * @param {object} props
   * @param {Face | null | undefined} props.face Null is a back, and undefined is no card.
   * @param {string} props.label
   * @param {string} [props.lit] The type of the move that a tap leads to.
   * @param {Icon} [props.mark]
   * @param {Tag} [props.tag]
   * @param {boolean} [props.suggested]
   */
  draw({ face, label, lit, mark, tag, suggested = false }) {
    setCardArt(this.#card, this.#artOf(face ?? null));
    this.#card.hidden = face === undefined;
    setAttributes(this.node, {
      "aria-label": label,
      "aria-disabled": !lit,
      tabindex: lit ? 0 : -1,
      "data-lit": lit ?? null,
      "data-face": face ?? null,
      "data-empty": face === undefined,
      "data-mark": mark ?? null,
      "data-tone": tag?.tone ?? null,
      "data-suggested": suggested,
    });
    rebuildIfChanged(this.#mark, mark ?? null, () => [mark && icon(mark)]);
    drawTag(this.#tag, tag);
  }
}

export function createTag() {
  return element("span", { class: "card-tag", "aria-hidden": true, hidden: true });
}

/**
 * @param {HTMLElement} node
 * @param {Tag | undefined} tag
 */
export function drawTag(node, tag) {
  if (tag && tag.text !== node.textContent) animateNode(node, POP, 220);
  setText(node, tag?.text ?? "");
  setAttributes(node, { hidden: !tag, "data-tone": tag?.tone ?? null });
}
