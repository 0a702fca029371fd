/** Draws the felt of FOX!: your seat at the bottom, the others clockwise, the piles between. */

import { element, setAttributes, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { createPileCaption, createPiles, describeStock } from "../../table/board-kit/cards.js";
import { seatAround } from "../../table/board-kit/seat-plate.js";
import { placesOf } from "./offers.js";
import { faceOf } from "./scene.js";
import { SeatArea } from "./seat.js";
import { Spot } from "./spot.js";
import { countdownOf, DISCARD, faceName, keyOf, STOCK, slotName, viewOf } from "./view.js";

/** @import {Model} from "../../table/contracts.js" */
/** @import {Offers} from "./offers.js" */
/** @import {Card, Scene} from "./scene.js" */

export class FoxFelt extends HTMLElement {
  /** @type {SeatArea[]} */
  #seats = [];
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  #arrangement = "";
  #count = element("span", { class: "stock-count" });
  #sour = element("span", { class: "sour-stamp" }, gettext("Sour"));
  #countdown = element("span", { class: "quiet-countdown" });
  #stockCaption = createPileCaption();
  #discardCaption = createPileCaption();
  #sprite;
  #stock;
  #discard;

  /** @param {string} sprite */
  constructor(sprite) {
    super();
    this.#sprite = sprite;
    this.#stock = new Spot(STOCK, sprite, this.#count);
    this.#stock.node.append(this.#countdown);
    this.#discard = new Spot(DISCARD, sprite, this.#sour);
  }

  /** @param {string} key */
  spot(key) {
    return this.#spots.get(key);
  }

  /**
   * @param {string} text
   * @param {string} name
   */
  showBanner(text, name) {
    const words = [element("span", {}, name), element("strong", {}, text)];
    return this.appendChild(element("p", { class: "cry", "aria-hidden": true }, ...words));
  }

  /**
   * @param {Model} model
   * @param {Scene} scene
   * @param {Offers} offers
   * @param {string | null} suggested
   */
  draw(model, scene, offers, suggested) {
    this.#arrange(scene.sizes.length, model.latest.seat ?? 0);
    this.#spots.clear();
    // Mark the card of a suggested throw, since the arrow first points at the Throw in button.
    const [meant] = model.suggested?.type === "throw" ? placesOf(model.suggested) : [];
    /** @type {(key: string, spot: Spot, what: string, card?: Card) => void} */
    const show = (key, spot, what, card = scene.cards.get(key)) => {
      const offer = offers.spots.get(key);
      this.#spots.set(key, spot);
      spot.draw({
        card,
        label: [what, offer?.label].filter(Boolean).join(". "),
        lit: offer?.kind ?? null,
        mark: scene.marks.get(key),
        chosen: (offers.chosen ?? meant) === key,
        suggested: suggested === key,
        pending: offers.pending.includes(key),
        draggable: offers.drags.has(key),
      });
    };
    this.#seats.forEach((area, seat) => {
      area.resize(scene.sizes[seat] ?? 0);
      area.draw(model);
      area.slots.forEach((spot, slot) => {
        const place = { at: "slot", seat, slot };
        const key = keyOf(place);
        show(key, spot, describe(slotName(model.table, place), scene.cards.get(key)));
      });
      const key = keyOf({ at: "drawn", seat });
      show(key, area.drawn, describe(gettext("Drawn card"), scene.cards.get(key)));
    });

    const stock = describeStock(model, scene.stock);
    show(STOCK, this.#stock, stock.label, stock.empty ? undefined : { face: null });
    const pile = scene.sour ? gettext("Sour discard pile") : gettext("Discard pile");
    show(DISCARD, this.#discard, describe(pile, scene.cards.get(DISCARD)));
    setText(this.#count, stock.count);
    setText(this.#stockCaption, offers.spots.get(STOCK)?.label ?? gettext("Stock"));
    // Discarding has its word on a button.
    const onPile = offers.button?.kind === "discard" ? null : offers.spots.get(DISCARD);
    setText(this.#discardCaption, onPile?.label ?? gettext("Discards"));
    const left = countdownOf(viewOf(model.shown));
    const countdown = left && ngettext("%(count)s turn left", "%(count)s turns left", left);
    setText(this.#countdown, countdown || "");
    this.#sour.hidden = !scene.sour;
    setAttributes(this.#stock.node, { "data-deep": stock.deep });
    setAttributes(this.#discard.node, { "data-deep": scene.discards > 1, "data-sour": scene.sour });
    setAttributes(this, { "data-mode": offers.mode });
  }

  /**
   * @param {number} count
   * @param {number} bottom
   */
  #arrange(count, bottom) {
    if (this.#arrangement === `${count} ${bottom}`) return;
    this.#arrangement = `${count} ${bottom}`;
    this.#seats = Array.from(
      { length: count },
      (_, seat) => new SeatArea(seat, (seat - bottom + count) % count, this.#sprite),
    );
    const piles = createPiles(
      [this.#stock.node, this.#stockCaption],
      [this.#discard.node, this.#discardCaption],
    );
    this.dataset.seats = String(count);
    this.replaceChildren(...seatAround(this.#seats, bottom, piles));
  }
}

customElements.define("fox-felt", FoxFelt);

/**
 * @param {string} place
 * @param {Card | undefined} card
 */
function describe(place, card) {
  const face = card ? faceOf(card) : null;
  const hidden = card?.penalty ? gettext("penalty card") : gettext("face down");
  const what = face === null ? hidden : faceName(face);
  return `${place}: ${card ? what : gettext("empty")}`;
}
