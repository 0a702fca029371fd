/** One player's part of the table: the name plate, the slots and the drawn card. */

import { element, rebuildIfChanged, setAttributes } from "../../lib/dom.js";
import { formatNumber, gettext, ngettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { SeatPlate } from "../../table/board-kit/seat-plate.js";
import { nameAt } from "../../table/state/selectors.js";
import { Spot } from "./spot.js";
import { slotKey, viewOf } from "./view.js";

/** @import {Model} from "../../table/contracts.js" */
/** @import {FoxView} from "./view.js" */

/** The first four slots make a square and the next four widen it. Any more get rows of their own. */
const IN_TWO_ROWS = 8;

export class SeatArea {
  /** @type {Spot[]} */
  slots = [];
  #plate = new SeatPlate();
  #note = element("span", { class: "seat-note" });
  #hand = element("div", { class: "hand" });
  #seat;
  #sprite;

  /**
   * @param {number} seat
   * @param {number} place Clockwise from the bottom, which is 0.
   * @param {string} sprite
   */
  constructor(seat, place, sprite) {
    this.#seat = seat;
    this.#sprite = sprite;
    this.drawn = new Spot(`drawn:${seat}`, sprite);
    this.drawn.node.classList.add("drawn");
    this.#hand.append(this.drawn.node, this.#note);
    this.node = element(
      "div",
      { class: "seat", role: "group", "data-place": place },
      this.#plate,
      element("div", { class: "hand-room" }, this.#hand),
    );
  }

  /** @param {number} size */
  resize(size) {
    if (size === this.slots.length) return;
    for (const spot of this.slots.splice(size)) spot.node.remove();
    while (this.slots.length < size) {
      const slot = this.slots.length;
      const number = element("span", { class: "spot-number", "data-number": slot + 1 });
      const spot = new Spot(slotKey(this.#seat, slot), this.#sprite, number);
      const { row, column } = cellOf(slot);
      spot.node.style.gridArea = `${row} / ${column}`;
      this.drawn.node.before(spot.node);
      this.slots.push(spot);
    }
    const cells = this.slots.map((_, slot) => cellOf(slot));
    this.#hand.style.setProperty("--rows", String(Math.max(...cells.map(({ row }) => row))));
    this.#hand.style.setProperty("--columns", String(Math.max(...cells.map((c) => c.column))));
  }

  /** @param {Model} model */
  draw(model) {
    const seat = this.#seat;
    const view = viewOf(model.shown);
    this.#plate.draw(model, seat, model.shown.waiting.includes(seat) && view.phase !== "over");
    setAttributes(this.node, { "aria-label": nameAt(model.table, seat) });
    const inputs = [view.phase, view.ready, view.misses, view.reckoning];
    rebuildIfChanged(this.#note, inputs, () => seatNote(view, seat));
  }
}

/** @param {number} slot */
function cellOf(slot) {
  if (slot >= IN_TWO_ROWS) return { row: 1 + Math.floor(slot / 4), column: 1 + (slot % 4) };
  if (slot < 4) return { row: 1 + Math.floor(slot / 2), column: 1 + (slot % 2) };
  return { row: 1 + (slot % 2), column: 1 + Math.floor(slot / 2) };
}

/**
 * @param {FoxView} view
 * @param {number} seat
 */
function seatNote({ phase, ready, misses, reckoning }, seat) {
  if (reckoning) return [gettext("Sum %(sum)s", { sum: formatNumber(reckoning.sums[seat] ?? 0) })];
  if (phase === "ready") return ready.includes(seat) ? [icon("check"), gettext("Ready")] : [];
  const count = misses[seat] ?? 0;
  return count ? [icon("close"), ngettext("%(count)s miss", "%(count)s misses", count)] : [];
}
