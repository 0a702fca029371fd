/** One player's part of the table: the name plate, the backs of the hand and the card in front. */

import { element, rebuildIfChanged, setAttributes } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { createCard } from "../../table/board-kit/cards.js";
import { SeatPlate } from "../../table/board-kit/seat-plate.js";
import { nameAt } from "../../table/state/selectors.js";
import { viewOf } from "./game.js";
import { createTag, drawTag, Spot } from "./spot.js";

/** @import {Model} from "../../table/contracts.js" */
/** @import {Face, HandGame, Overlay} from "./game.js" */
/** @import {Scene} from "./scene.js" */

const MAX_BACKS = 10;

export class SeatArea {
  #plate = new SeatPlate();
  #backs = element("span", { class: "fan-backs" });
  #tag = createTag();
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
    this.front = game.playsInFront ? new Spot(`table:${seat}`, game.artOf) : null;
    this.node = element(
      "div",
      { class: "seat", role: "group", "data-place": place },
      this.#plate,
      element("div", { class: "seat-cards" }, this.fan, this.front?.node),
    );
    this.node.style.gridArea = `s${place}`;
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
    /** @param {string} key */
    const tagAt = (key) => overlay.tags.get(key) ?? scene.stamps.get(key);

    const count = scene.hands[seat]?.filter((card) => !card.inFlight).length ?? 0;
    const mark = scene.marks.get(`hand:${seat}`);
    const label = ngettext("%(count)s card in hand", "%(count)s cards in hand", count);
    const { open, seat: viewer } = model.shown;
    const faces = open && seat !== viewer ? (viewOf(model.shown).hands[seat] ?? []) : null;
    const named = faces?.map(this.#game.nameOf).join(", ");
    setAttributes(this.fan, { "aria-label": named || label, "data-mark": mark ?? null });
    setAttributes(this.#backs, { class: faces ? "fan-faces" : "fan-backs" });
    const undealt = model.shown.seq === 0 && count === 0;
    const backs = Math.min(count, MAX_BACKS);
    this.#backs.style.setProperty("--backs", String(backs));
    rebuildIfChanged(this.#backs, faces ?? [count, mark, undealt], () => {
      if (faces) return faces.map((face) => element("span", {}, String(this.#game.rankOf(face))));
      return [
        ...Array.from({ length: backs }, () => createCard(this.#game.artOf(null))),
        !undealt && element("span", { class: "fan-count" }, String(count), mark && icon(mark)),
      ];
    });
    drawTag(this.#tag, tagAt(`hand:${seat}`));

    if (!this.front) return;
    this.front.draw({
      face: preview ?? scene.table[seat] ?? undefined,
      label: gettext("On the table: %(card)s", { card: overlay.frontLabel?.(seat) ?? "" }),
      mark: preview === null ? scene.marks.get(`table:${seat}`) : undefined,
      tag:
        overlay.tags.get(`table:${seat}`) ??
        (preview === null ? tagAt(`table:${seat}`) : undefined),
    });
    setAttributes(this.front.node, { "data-ghost": preview !== null });
  }
}
