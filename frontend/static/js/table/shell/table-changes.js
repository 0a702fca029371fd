/** Words what has happened at the table besides moves: who paused, left, was removed or is host. */

import { gettext } from "../../lib/i18n.js";
import { loadForTable, saveForTable } from "../../lib/storage.js";
import { nameAt, seatAt } from "../state/selectors.js";
import { paceNames } from "./paces.js";

/** @import {SeatChange, Table} from "../../lib/protocol.js" */
/** @import {Log} from "./log.js" */

/** @typedef {{text: string, canLogIn: boolean}} Watching The line for someone with no seat. */

const TABLES_KEPT = 20;

/** Logs each change once, in its place among the moves, and toasts those that are new. */
export class TableChanges {
  /** The number of the latest seat change that the page has heard of. */
  #known = 0;
  /** @type {SeatChange[]} Those from before the page opened, until the log has reached them. */
  #earlier = [];
  /** @type {Table | null} */
  #table = null;
  /** @type {Watching | null} Null if you have a seat. */
  watching = null;
  #log;
  #toast;

  /**
   * @param {Log} log
   * @param {(text: string) => void} toast A phone hides the log.
   */
  constructor(log, toast) {
    this.#log = log;
    this.#toast = toast;
  }

  /** @param {Table} table */
  onTable(table) {
    const before = this.#table;
    this.#table = table;
    const fresh = (table.seat_changes ?? []).filter(({ number }) => number > this.#known);
    this.#known = fresh.at(-1)?.number ?? this.#known;
    const lines = before
      ? describeTableChanges(before, table, fresh)
      : missedChanges(table).map((change) => describeSeatChange(change, table));
    if (before) this.#log.write(lines);
    else this.#earlier = fresh;
    // The dock itself tells of a pause, and of a seat that you have lost.
    const isShown = table.paused || (before && before.you !== null && table.you === null);
    if (lines.length > 0 && !isShown) this.#toast(lines.join(" "));
    if (table.seat_changes) saveForTable("changes", table.id, this.#known, TABLES_KEPT);
    const lost = before?.you ?? table.you_were ?? null;
    if (table.you !== null) this.watching = null;
    else this.watching ??= watchingAt(table, lost);
  }

  /**
   * Logs the changes from before the page opened that came after this move or an earlier one.
   * @param {number} seq
   */
  logUpTo(seq) {
    const table = this.#table;
    const due = this.#earlier.filter((change) => change.seq <= seq);
    this.#earlier = this.#earlier.slice(due.length);
    const lines = table ? due.map((change) => describeSeatChange(change, table)) : [];
    this.#log.write(lines, { spoken: false });
  }
}

/**
 * Returns the seat changes since this browser last had the match open.
 * @param {Table} table
 */
function missedChanges({ id, status, seat_changes: changes = [] }) {
  const seen = loadForTable("changes", id) ?? Infinity;
  return status === "playing" ? changes.filter(({ number }) => number > seen) : [];
}

/**
 * @param {Table} before
 * @param {Table} now
 * @param {SeatChange[]} fresh Those that came with `now`.
 */
function describeTableChanges(before, now, fresh) {
  if (now.status !== "playing") return [];
  const lines = [];
  if (before.paused !== now.paused) {
    lines.push(now.paused ? gettext("The match is paused.") : gettext("The match goes on."));
  }
  if (now.last_deal && !before.last_deal) {
    lines.push(gettext("Time is up. This deal is the last, and is played at blitz."));
  } else if (before.pace !== now.pace) {
    lines.push(gettext("The pace is now: %(pace)s.", { pace: paceNames().get(now.pace) ?? "" }));
  }
  for (const seat of now.seats) {
    const was = seatAt(before, seat.seat);
    if (!was || fresh.some((change) => change.seat === seat.seat)) continue;
    const values = { name: seat.name };
    if (seat.stand_in && !was.stand_in) lines.push(gettext("A bot plays for %(name)s.", values));
    if (was.stand_in && !seat.stand_in) lines.push(gettext("%(name)s is back.", values));
  }
  return [...lines, ...fresh.map((change) => describeSeatChange(change, now))];
}

/**
 * @param {SeatChange} change
 * @param {Table} table
 */
function describeSeatChange({ kind, seat, by }, table) {
  const values = { name: nameAt(table, seat), by: nameAt(table, by) };
  switch (kind) {
    case "removed":
      return gettext("%(by)s removed %(name)s. A bot plays the seat on.", values);
    case "resigned":
      return gettext("%(name)s has resigned.", values);
    case "took_over":
      return gettext("%(name)s took over as host from %(by)s.", values);
    case "new_host":
      return gettext("%(name)s is now the host.", values);
    case "logged_out":
      return gettext("%(name)s logged out.", values);
    case "moved":
      return gettext("%(name)s moved to another device.", values);
    case "unseated":
      return gettext(
        "A moderator took %(name)s out of the match. A bot plays the seat on.",
        values,
      );
    case "reseated":
      return gettext("A moderator has let %(name)s back into the match.", values);
    default:
      return "";
  }
}

/**
 * Returns why you have no seat, as the table stood when you lost it.
 * @param {Table} table
 * @param {number | null} formerSeat
 * @returns {Watching}
 */
function watchingAt(table, formerSeat) {
  const change = table.seat_changes?.findLast(({ seat }) => seat === formerSeat);
  const text = formerSeat === null ? gettext("You are watching.") : lostSeatText(table, change);
  return { text, canLogIn: change?.kind === "logged_out" };
}

/**
 * @param {Table} table
 * @param {SeatChange | undefined} change
 */
function lostSeatText(table, change) {
  switch (change?.kind) {
    case "removed":
      return gettext("%(name)s removed you. You can still watch.", {
        name: nameAt(table, change.by),
      });
    case "resigned":
      return gettext("You have resigned. You can still watch.");
    case "logged_out":
      return gettext("You have logged out. Your seat waits for you.");
    case "moved":
      return gettext("Your seat has moved to another device. You can still watch.");
    default:
      return gettext("You no longer have a seat here. You can still watch.");
  }
}
