/** Pure questions about the table and the model, for any game. */

import { gettext } from "../../lib/i18n.js";

/** @import {Table, View} from "../../lib/protocol.js" */
/** @import {Model} from "../contracts.js" */

/**
 * @param {Table} table
 * @param {number | null | undefined} seat
 */
export function seatAt(table, seat) {
  return table.seats.find((taken) => taken.seat === seat);
}

/**
 * @param {Table} table
 * @param {number | null | undefined} seat
 */
export function nameAt(table, seat) {
  return seatAt(table, seat)?.name ?? "";
}

/**
 * Returns the name to begin a sentence with: "You" for your own seat.
 * @param {Table} table
 * @param {number | null | undefined} seat
 */
export function subjectAt(table, seat) {
  return seat === table.you ? gettext("You") : nameAt(table, seat);
}

/**
 * Returns the status line for another seat's turn.
 * @param {Table} table
 * @param {number | null | undefined} seat
 */
export function turnText(table, seat) {
  const player = seatAt(table, seat);
  const values = { name: nameAt(table, seat) };
  return player && !player.present && !player.stand_in
    ? gettext("Waiting for %(name)s, who is away.", values)
    : gettext("%(name)s is playing.", values);
}

/** @param {View} view */
export function isScored(view) {
  return view.round > 0 && view.scores.length >= view.round;
}

/**
 * Whether the end of the match has been reached on screen.
 * @param {Model} model
 */
export function isOver({ table, shown }) {
  // A match with forfeits is played to its last move, which may be yet to be shown.
  return shown.view.finished || (table.result !== null && table.result.reason !== "forfeit");
}

/**
 * Whether you can make moves at all just now.
 * @param {Model} model
 */
export function canPlay({ table, link, latest }) {
  const seated = table.you !== null && table.you === latest.seat;
  return seated && link === "open" && table.status === "playing" && !table.paused && !table.result;
}

/** @param {Model | null} model */
export function awaitsYou(model) {
  return model !== null && canPlay(model) && model.latest.legal.length > 0;
}

/**
 * Whether all seats but one have house bots.
 * @param {Table} table
 */
export function hasOnePerson(table) {
  return table.seats.filter(({ bot }) => !bot).length === 1;
}

/**
 * Whether someone other than you is the host, and is not there to act as one.
 * @param {Table} table
 */
export function hostIsGone(table) {
  const host = seatAt(table, table.host);
  return table.host !== table.you && (!host?.present || host.stand_in || host.bot !== null);
}

/**
 * Returns the people whom the next deal waits for.
 * @param {Table} table
 */
export function seatsStillReading(table) {
  if (!["relaxed", "brisk"].includes(table.pace)) return [];
  return table.seats.filter((seat) => !seat.bot && !seat.stand_in && seat.present && !seat.tapped);
}

/**
 * Whether people may be elsewhere when their turn comes, and so are notified of it.
 * @param {Table} table
 */
export function alertsTurns(table) {
  return ["relaxed", "brisk", "days"].includes(table.pace) && !(table.tournament || table.preset);
}

/**
 * Returns the person other than you whom the table waits for, if there is one.
 * @param {Pick<Model, "table" | "latest">} model
 */
export function awaitedPerson({ table, latest }) {
  const others = table.seats.filter(
    ({ seat, bot, stand_in }) => seat !== table.you && !bot && !stand_in,
  );
  return others.find(({ seat }) => latest.waiting.includes(seat));
}
