"""A person's own tables as the home page lists them, and the way to the next one."""

import time
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import User
from accounts.names import translated_name
from accounts.visits import visitor_of
from common.pages import fresh_page
from games.engine import GAMES
from games.tables.models import Seat, Status, Table
from games.tables.state.paces import HOUR
from games.tables.state.timing import Timing
from games.tables.store.queries import names_of, open_tables_of, seats_at
from games.tables.turns import holidays
from games.tables.turns.waiting import turns_of, waiting_tables

Listing = dict[str, Any]


@fresh_page
def next_table(request: HttpRequest) -> HttpResponse:
    """Go to the most urgent table that waits for the visitor, other than the one `after`."""
    user, after = visitor_of(request), request.GET.get("after")
    for table_id in waiting_tables(user.pk) if user else ():
        if table_id != after:
            return redirect("table", table_id=table_id)
    messages.info(request, gettext("No other table is waiting for you."))
    return redirect("home")


def own_tables(user: User) -> dict[str, Any] | None:
    """The user's tables: those `waiting` for them, those they have `left`, and the `others`."""
    tables = list(open_tables_of(user).filter(preset=False))
    seats = seats_at([table.id for table in tables])
    listings = (_listing(table, seats[table.id], user) for table in tables)
    if not (listed := {one["id"]: one for one in listings if not one["resigned"]}):
        return None
    over_days = any(table.turn_hours for table in tables)
    is_awaited = any(one["awaits_user"] for one in listed.values())
    waiting = [
        listed.pop(turn.table_id) | {"time_left": _time_left(turn.deadline)}
        for turn in (turns_of([user.pk])[user.pk] if is_awaited else ())
        if turn.table_id in listed
    ]
    return {
        "waiting": waiting,
        "others": [one for one in listed.values() if not one["left"]],
        "left": [one for one in listed.values() if one["left"]],
        "over_days": over_days,
        "holiday": holidays.present_holiday(user) if over_days else None,
    }


def _listing(table: Table, seats: list[Seat], user: User) -> Listing:
    timing, own = Timing.read(table.timing), {seat.number for seat in seats if seat.user == user}
    names = dict(zip(seats, map(translated_name, names_of(seats)), strict=True))
    awaited = [names[seat] for seat in seats if seat.user and timing.waits_for(seat.number)]
    if table.status == Status.OPEN:
        state = gettext("Waiting for players")
    elif table.paused:
        state = gettext("Paused")
    elif table.turn_hours and awaited:
        state = gettext("Waiting for %(name)s") % {"name": awaited[0]}
    else:
        state = gettext("In play")
    return {
        "id": table.id,
        "title": GAMES[table.game].title,
        "state": state,
        "over_days": bool(table.turn_hours),
        "created_at": table.created_at,
        "new": timezone.now() - table.created_at < timedelta(minutes=1),
        "others": [name for seat, name in names.items() if seat.user != user],
        "awaits_user": any(map(timing.waits_for, own)),
        "left": bool(own & timing.stand_ins),
        "resigned": bool(own & timing.resigned),
        # Over days, being away is no leaving, and a slip must not hand the cards to a bot.
        "can_leave": not (own & timing.stand_ins or (table.turn_hours and table.started_at)),
    }


def _time_left(deadline: float | None) -> str:
    if deadline is None:
        return gettext("No clock")
    seconds = max(0, int(deadline - time.time()))
    if (count := seconds // (24 * HOUR)) > 2:
        text = ngettext("%(count)d day left", "%(count)d days left", count)
    elif count := seconds // HOUR:
        text = ngettext("%(count)d hour left", "%(count)d hours left", count)
    elif count := seconds // 60:
        text = ngettext("%(count)d minute left", "%(count)d minutes left", count)
    else:
        return gettext("Less than a minute left")
    return text % {"count": count}
