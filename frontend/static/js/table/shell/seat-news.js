/** Tells what has changed at the table other than by a move. */

import { gettext } from "../../lib/i18n.js";
import { nameAt, seatAt } from "../state/selectors.js";

/** @import {Table} from "../../lib/protocol.js" */

/**
 * @param {Table} before
 * @param {Table} now
 */
export function seatNews(before, now) {
  const lines = [];
  if (now.status !== "playing") return [];
  if (before.paused !== now.paused) {
    lines.push(now.paused ? gettext("The match is paused.") : gettext("The match goes on."));
  }
  if (now.last_deal && !before.last_deal) {
    lines.push(gettext("Time is up. This deal is the last, and is played at blitz."));
  }
  if (before.host !== now.host && now.host !== null) {
    lines.push(gettext("%(name)s is now the host.", { name: nameAt(now, now.host) }));
  }
  for (const seat of now.seats) {
    const was = seatAt(before, seat.seat);
    if (!was) continue;
    const values = { name: was.name };
    if (seat.resigned && !was.resigned) {
      lines.push(gettext("%(name)s has resigned.", values));
    } else if ((seat.stand_in && !was.stand_in) || (seat.bot && !was.bot)) {
      lines.push(gettext("A bot plays for %(name)s.", values));
    } else if (was.stand_in && !seat.stand_in && !seat.bot) {
      lines.push(gettext("%(name)s is back.", values));
    }
  }
  return lines;
}
