/** One player's part of the table: the name plate, the backs of the hand and the card in front. */

import { element, rebuildIfChanged, setAttributes } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { createCard, setCardArt } from "../../table/board-kit/cards.js";
import { animateNode, FLIP } from "../../table/board-kit/motion.js";
import { SeatPlate } from "../../table/board-kit/seat-plate.js";
import { nameAt } from "../../table/state/selectors.js";
import { viewOf } from "./game.js";
import { createTag, drawTag, Spot } from "./spot.js";

/** @import {Model} from "../../table/contracts.js" */
/** @import {Face, HandGame, Overlay, Tag} from "./game.js" */
/** @import {Scene} from "./scene.js" */

const MAX_BACKS = 10;

export class SeatArea {
  #plate = new SeatPlate();
  #backs = element("span", { class: "fan-backs" });
  #tag = createTag();
  #lostCard;
  #seat;
  #game;

  /**
   * @param {number} seat
   * @param {number} place Clockwise from the bottom, which is 0.
   * @param {HandGame} game
   */
  constructor(seat, place, game) {
    this.#seat = seat;
    this.#game = game;
    const fan = { class: "fan", role: "img", "data-spot": `hand:${seat}` };
    this.fan = element("div", fan, this.#backs, this.#tag);
    this.#lostCard = createCard(game.artOf(null));
    const lost = element("span", { class: "lost-card" }, this.#lostCard);
    this.front = game.playsInFront ? new Spot(`table:${seat}`, game.artOf, lost) : null;
    this.node = element(
      "div",
      { class: "seat", role: "group", "data-place": place },
      this.#plate,
      element("div", { class: "seat-cards" }, this.fan, this.front?.node),
    );
    this.node.style.setProperty("--area", `s${place}`);
  }

  /**
   * @param {Model} model
   * @param {Scene} scene
   * @param {Overlay} overlay
   * @param {Face | null} preview The card that you are considering, shown faintly.
   */
  draw(model, scene, overlay, preview) {
    const seat = this.#seat;
    const turn = model.coming[0] ? model.coming[0].move.seat : model.shown.view.turn;
    this.#plate.draw(model, seat, turn === seat);
    setAttributes(this.node, { "aria-label": nameAt(model.table, seat) });
    this.#drawFan(
      model,
      scene,
      overlay.tags.get(`hand:${seat}`) ?? scene.stamps.get(`hand:${seat}`),
    );
    if (!this.front) return;
    const key = `table:${seat}`;
    const face = preview ?? scene.table[seat] ?? undefined;
    const lost = face === undefined ? scene.lost.get(seat) : undefined;
    this.front.draw({
      face,
      label: gettext("On the table: %(card)s", { card: overlay.frontLabel?.(seat) ?? "" }),
      mark: preview === null ? scene.marks.get(key) : undefined,
      tag: overlay.tags.get(key) ?? (preview === null ? scene.stamps.get(key) : undefined),
    });
    if (lost !== undefined) setCardArt(this.#lostCard, this.#game.artOf(lost));
    setAttributes(this.front.node, { "data-ghost": preview !== null, "data-lost": lost ?? null });
  }

  /**
   * Draws the hand's backs and their count, or its ranks if they may be seen.
   * @param {Model} model
   * @param {Scene} scene
   * @param {Tag | undefined} tag
   */
  #drawFan({ shown }, scene, tag) {
    const [seat, game] = [this.#seat, this.#game];
    const count = scene.hands[seat]?.filter((card) => !card.inFlight).length ?? 0;
    const mark = scene.marks.get(`hand:${seat}`);
    const hands = scene.turned ?? (shown.open ? viewOf(shown).hands : null);
    const faces = seat === scene.you ? null : (hands?.[seat] ?? null);
    const held = ngettext("%(count)s card in hand", "%(count)s cards in hand", count);
    const label = faces?.map(game.nameOf).join(", ") || held;
    setAttributes(this.fan, {
      "aria-label": tag?.spoken ? `${label}. ${tag.text}` : label,
      "data-mark": mark ?? null,
    });
    if (faces && this.#backs.className === "fan-backs") animateNode(this.#backs, FLIP, 300);
    setAttributes(this.#backs, { class: faces ? "fan-faces" : "fan-backs" });
    const undealt = shown.seq === 0 && count === 0;
    const backs = Math.min(count, MAX_BACKS);
    this.#backs.style.setProperty("--backs", String(backs));
    this.#backs.style.setProperty("--faces", String(faces?.length || 1));
    rebuildIfChanged(this.#backs, faces ?? [count, mark, undealt], () => {
      if (faces) return faces.map((face) => element("span", {}, String(game.rankOf(face))));
      const text = game.countText?.(count) ?? String(count);
      return [
        ...Array.from({ length: backs }, () => createCard(game.artOf(null))),
        !undealt && element("span", { class: "fan-count" }, text, mark && icon(mark)),
      ];
    });
    drawTag(this.#tag, tag);
  }
}
