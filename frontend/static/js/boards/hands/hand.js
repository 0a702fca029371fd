/** The hand at the bottom: sorted, in as many rows as it takes for each card to be easy to hit. */

import { element, setAttributes } from "../../lib/dom.js";
import { animateNode } from "../../table/board-kit/motion.js";
import { Spot } from "./spot.js";

/** @import {HandGame} from "./game.js" */
/** @import {Card} from "./scene.js" */

const GAP = 5;
const MIN_TAP_WIDTH = 44;
const CARD_ASPECT = 7 / 5;
/** The share of a card that stays visible when rows overlap, enough to show its rank. */
const VISIBLE_PART = 0.55;

export class Hand {
  /** @type {Map<Card, Spot>} */
  #spots = new Map();
  #rows = element("div", { class: "own-rows" });
  #artOf;
  node = element("div", { class: "own-hand", role: "group" }, this.#rows);

  /** @param {HandGame["artOf"]} artOf */
  constructor(artOf) {
    this.#artOf = artOf;
    new ResizeObserver(() => this.#fit()).observe(this.node);
  }

  /** @param {Card} card */
  spotOf(card) {
    return this.#spots.get(card);
  }

  /** @param {EventTarget | null} target */
  cardAt(target) {
    const node = target instanceof Element ? target.closest(".spot") : null;
    return [...this.#spots].find(([, spot]) => spot.node === node)?.[0] ?? null;
  }

  /**
   * @param {Card[]} cards
   * @param {string} label
   */
  setCards(cards, label) {
    setAttributes(this.node, { "aria-label": label });
    const held = [...this.#spots.keys()];
    if (cards.length === held.length && cards.every((card, index) => card === held[index])) return;
    const before = new Map([...this.#spots.values()].map(({ node }) => [node, positionOf(node)]));
    for (const [card, { node }] of this.#spots) if (!cards.includes(card)) node.remove();
    this.#spots = new Map(
      cards.map((card) => [card, this.spotOf(card) ?? new Spot("card", this.#artOf)]),
    );
    [...this.#spots.values()].forEach(({ node }, index) => {
      // Move only the nodes that are out of place, since a moved node loses the focus.
      const occupant = this.#rows.children[index] ?? null;
      if (occupant !== node) this.#rows.insertBefore(node, occupant);
    });
    this.#fit();
    for (const [node, was] of before) {
      if (!node.isConnected) continue;
      const now = positionOf(node);
      animateNode(node, [{ translate: `${was.x - now.x}px ${was.y - now.y}px`, offset: 0 }], 200);
    }
  }

  #fit() {
    const { clientWidth, clientHeight } = this.node;
    if (this.#spots.size === 0 || clientWidth === 0) return;
    const { columns, width, rowGap } = bestLayout(this.#spots.size, clientWidth, clientHeight);
    const { style } = this.#rows;
    style.setProperty("--card-w", `${width}px`);
    style.setProperty("--row-gap", `${rowGap}px`);
    style.setProperty("--gap", `${GAP}px`);
    style.setProperty("--columns", String(columns));
  }
}

/** @param {HTMLElement} node */
function positionOf(node) {
  return { x: node.offsetLeft, y: node.offsetTop };
}

/**
 * Returns the layout with the largest cards. Rows overlap only if cards would be too small to tap.
 * @param {number} count
 * @param {number} across
 * @param {number} down
 */
function bestLayout(count, across, down) {
  const largest = Math.min(128, Math.max(72, across / 7));
  /** @param {number} visible */
  const best = (visible) =>
    Array.from({ length: count }, (_, index) => {
      const columns = Math.ceil(count / (index + 1));
      const rows = Math.ceil(count / columns);
      const height = (down - GAP * (rows - 1)) / (1 + (rows - 1) * visible);
      const width = Math.min(largest, (across + GAP) / columns - GAP, height / CARD_ASPECT);
      return { rows, columns, width: Math.floor(width) };
    }).reduce((a, b) => (b.width > a.width ? b : a));
  const apart = best(1);
  const { rows, columns, width } = apart.width >= MIN_TAP_WIDTH ? apart : best(VISIBLE_PART);
  const spare = down - rows * width * CARD_ASPECT;
  return { columns, width, rowGap: rows > 1 ? Math.min(GAP, spare / (rows - 1)) : 0 };
}
