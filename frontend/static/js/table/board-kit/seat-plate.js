/** Shows a seat's face, its name, its total, and whether it is away or played by a bot. */

import { element, rebuildIfChanged, setAttributes } from "../../lib/dom.js";
import { createFace } from "../../lib/faces.js";
import { formatNumber, gettext } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { isOver, seatAt } from "../state/selectors.js";

/** @import {Seat} from "../../lib/protocol.js" */
/** @import {Model} from "../contracts.js" */

export class SeatPlate extends HTMLElement {
  /**
   * @param {Model} model
   * @param {number} number
   * @param {boolean} active Whether the table waits for this seat.
   */
  draw(model, number, active) {
    const seat = seatAt(model.table, number);
    if (!seat) return;
    const total = formatNumber(model.scoring.totals(model.shown)[number] ?? 0);
    const tag = isOver(model) ? "" : tagText(seat);
    // A house bot's face says that it is one.
    const isProgram = seat.removed || seat.stand_in || seat.bot_account || seat.by_token;
    const absent = tag !== "" && (seat.stand_in || !seat.present);
    const lit = active && !isOver(model);
    // The away icon outranks the turn icon, since it explains why the table is waiting.
    const iconName = absent && !isProgram ? "away" : lit ? "turn" : isProgram && "bot";
    const title = tag ? `${seat.name}: ${tag}` : seat.name;
    setAttributes(this, { "data-active": lit, "data-absent": absent, title });
    const { label, unit } = model.scoring;
    rebuildIfChanged(this, [seat.name, seat.face, seat.colour, isProgram, total, tag, lit], () => [
      createFace(seat),
      iconName && icon(iconName),
      element("span", { class: "plate-name" }, seat.name),
      seat.bot !== null && element("span", { class: "visually-hidden" }, gettext("Bot")),
      tag && element("span", { class: "plate-tag" }, tag),
      element("span", { class: "visually-hidden" }, label),
      element("span", { class: "plate-total" }, total, unit && element("small", {}, unit)),
    ]);
  }
}

customElements.define("seat-plate", SeatPlate);

/**
 * Returns a felt's children in reading order: the rivals clockwise, the middle, the bottom seat.
 * @param {{node: HTMLElement}[]} seats
 * @param {number} bottom
 * @param {HTMLElement} middle
 */
export function seatAround(seats, bottom, middle) {
  const nodes = seats.map(({ node }) => node);
  const rivals = [...nodes.slice(bottom + 1), ...nodes.slice(0, bottom)];
  const own = nodes.slice(bottom, bottom + 1);
  return [element("div", { class: "rivals" }, ...rivals), middle, ...own];
}

/** @param {Seat} seat */
function tagText(seat) {
  if (seat.removed) return gettext("Bot playing");
  if (seat.bot) return "";
  if (seat.resigned) return gettext("Resigned");
  if (seat.stand_in) return gettext("Bot playing");
  if (!seat.present) return gettext("Away");
  if (seat.bot_account) return gettext("Bot");
  return seat.by_token ? gettext("Through a token") : "";
}
