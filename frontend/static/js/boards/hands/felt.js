/** Draws the felt: your hand at the bottom, the others clockwise, and the piles between. */

import { element, rebuildIfChanged, setAttributes, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { createPileCaption, createPiles, describeStock } from "../../table/board-kit/cards.js";
import { seatAround } from "../../table/board-kit/seat-plate.js";
import { nameAt } from "../../table/state/selectors.js";
import { Hand } from "./hand.js";
import { PILE, STOCK } from "./scene.js";
import { SeatArea } from "./seat.js";
import { Spot } from "./spot.js";

/** @import {Place} from "../../lib/protocol.js" */
/** @import {Model} from "../../table/contracts.js" */
/** @import {HandGame, Overlay, Turn} from "./game.js" */
/** @import {Card, Scene} from "./scene.js" */

export class HandsFelt extends HTMLElement {
  /** @type {SeatArea[]} */
  #seats = [];
  #bottom = 0;
  #count = element("span", { class: "stock-count" });
  #stockCaption = createPileCaption();
  #notes = element("div", { class: "ledger" });
  #game;
  #pile;

  /** @param {HandGame} game */
  constructor(game) {
    super();
    this.#game = game;
    this.hand = new Hand(game.artOf);
    this.stock = new Spot(STOCK, game.artOf, this.#count);
    this.#pile = new Spot(PILE, game.artOf);
  }

  /**
   * @param {Place} place
   * @param {Card} [card] Which card of a hand.
   * @returns {HTMLElement | undefined}
   */
  nodeAt({ at, seat = 0 }, card) {
    if (at === STOCK) return this.stock.node;
    if (at === PILE) return this.#pile.node;
    if (at === "table") return this.#seats[seat]?.front?.node;
    if (seat !== this.#bottom) return this.#seats[seat]?.fan;
    return (card && this.hand.spotOf(card)?.node) ?? this.hand.node;
  }

  /**
   * Returns the card-sized box at a place, whose own node may be larger than a card.
   * @param {Place} place
   * @param {Card} [card]
   */
  bounds(place, card) {
    const box = this.nodeAt(place, card)?.getBoundingClientRect() ?? new DOMRect();
    const width = Math.min(box.width, (box.height * 5) / 7, 128);
    return new DOMRect(box.x + (box.width - width) / 2, box.y, width, box.height);
  }

  /**
   * @param {Model} model
   * @param {Scene} scene
   * @param {Overlay} overlay
   * @param {Turn} turn
   * @param {Card | null} chosen
   */
  draw(model, scene, overlay, turn, chosen) {
    this.#arrange(scene.hands.length, scene.you ?? 0);
    this.#seats.forEach((area, seat) => {
      area.draw(model, scene, overlay, seat === scene.you ? turn.aimed : null);
    });
    this.#drawPiles(model, scene, turn);
    this.#drawHand(model, scene, overlay, turn, chosen);
    rebuildIfChanged(this.#notes, overlay.notes, () =>
      overlay.notes.map((line) => element("p", {}, line)),
    );
    setAttributes(this, { "data-choosing": turn.legal.length > 0 });
  }

  /**
   * @param {Model} model
   * @param {Scene} scene
   * @param {Turn} turn
   */
  #drawPiles(model, scene, { legal }) {
    const draws = legal.some(({ type }) => type === "draw");
    const stock = describeStock(model, scene.stock);
    this.stock.draw({
      face: stock.empty ? undefined : null,
      label: draws ? `${stock.label}. ${gettext("Draw")}` : stock.label,
      lit: draws ? "draw" : undefined,
      mark: scene.marks.get(STOCK),
      suggested: draws && model.suggested?.type === "draw",
    });
    setText(this.#count, stock.count);
    setText(this.#stockCaption, draws ? gettext("Draw") : gettext("Stock"));
    const top = scene.top === null ? gettext("face down") : this.#game.nameOf(scene.top);
    this.#pile.draw({
      face: scene.pile > 0 ? scene.top : undefined,
      label: `${this.#game.pileName}: ${scene.pile > 0 ? top : gettext("empty")}`,
      mark: scene.marks.get(PILE),
    });
    setAttributes(this.stock.node, { "data-deep": stock.deep });
  }

  /**
   * @param {Model} model
   * @param {Scene} scene
   * @param {Overlay} overlay
   * @param {Turn} turn
   * @param {Card | null} chosen
   */
  #drawHand({ table, pending, suggested }, scene, overlay, { legal }, chosen) {
    const cards = scene.hands[this.#bottom] ?? [];
    const name = nameAt(table, this.#bottom);
    const owner = table.you === null ? gettext("%(name)s’s hand", { name }) : gettext("Your hand");
    this.hand.setCards(cards, owner);
    const advised = [chosen, ...cards].find((card) => card && card.face === suggested?.card);
    for (const card of cards) {
      const { face } = card;
      const spot = this.hand.spotOf(card);
      if (!spot) continue;
      const offer =
        face !== null && legal.some((move) => move.card === face) && overlay.previewPlay(face);
      const what = face === null ? gettext("face down") : this.#game.nameOf(face);
      spot.draw({
        face: card.inFlight ? undefined : face,
        label: offer ? `${what}. ${offer.label}` : what,
        lit: offer ? "play" : undefined,
        mark: card.fresh && !card.inFlight ? "plus" : undefined,
        tag: offer ? offer.tag : undefined,
        suggested: Boolean(offer) && card === advised,
      });
      setAttributes(spot.node, {
        "aria-pressed": offer && this.#game.confirms ? card === chosen : null,
        "data-pending": Boolean(card.picked) && pending.length > 0,
      });
    }
  }

  /**
   * @param {number} count
   * @param {number} bottom
   */
  #arrange(count, bottom) {
    if (count === this.#seats.length && bottom === this.#bottom) return;
    this.#bottom = bottom;
    this.#seats = Array.from(
      { length: count },
      (_, seat) => new SeatArea(seat, (seat - bottom + count) % count, this.#game),
    );
    const piles = createPiles(
      [this.stock.node, this.#stockCaption],
      [this.#pile.node, createPileCaption(this.#game.pileName)],
    );
    const middle = element("div", { class: "middle" }, piles, this.#notes);
    this.dataset.seats = String(count);
    this.replaceChildren(...seatAround(this.#seats, bottom, middle), this.hand.node);
  }
}

customElements.define("hands-felt", HandsFelt);
