/** Words what has happened at the table besides moves: who paused, left, was removed or is host. */

import { gettext } from "../../lib/i18n.js";
import { nameAt, seatAt } from "../state/selectors.js";
import { paceNames } from "./paces.js";

/** @import {Notice, Table} from "../../lib/protocol.js" */

/**
 * @param {Table} before
 * @param {Table} now
 */
export function describeTableChanges(before, now) {
  if (now.status !== "playing") return [];
  const told = before.notices?.at(-1)?.number ?? 0;
  const notices = (now.notices ?? []).filter(({ number }) => number > told);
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
    if (!was || notices.some((notice) => notice.seat === seat.seat)) continue;
    const values = { name: seat.name };
    if (seat.stand_in && !was.stand_in) lines.push(gettext("A bot plays for %(name)s.", values));
    if (was.stand_in && !seat.stand_in) lines.push(gettext("%(name)s is back.", values));
  }
  return [...lines, ...notices.map((notice) => describeNotice(notice, now))];
}

/**
 * @param {Notice} notice
 * @param {Table} table
 */
export function describeNotice({ kind, seat, by }, table) {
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
 * Returns the line for someone with no seat: why they lost theirs, if they had one.
 * @param {Table} table
 * @param {number | null} formerSeat
 */
export function watchingText(table, formerSeat) {
  if (formerSeat === null) return gettext("You are watching.");
  const notice = table.notices?.findLast(({ seat }) => seat === formerSeat);
  switch (notice?.kind) {
    case "removed":
      return gettext("%(name)s removed you. You can still watch.", {
        name: nameAt(table, notice.by),
      });
    case "resigned":
      return gettext("You have resigned. You can still watch.");
    case "logged_out":
      return gettext("You have logged out. Log in again to play on.");
    case "moved":
      return gettext("Your seat has moved to another device. You can still watch.");
    default:
      return gettext("You no longer have a seat here. You can still watch.");
  }
}
