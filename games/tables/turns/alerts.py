"""Telling a player who is elsewhere: of their turn, their last hours, a nudge, and the end."""

import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, ngettext
from msgspec.structs import replace

from accounts.blocking import blocked_by
from accounts.models import Block, Kind, User
from accounts.names import translated_name
from accounts.notifications.notifying import Write, notify
from common.database import fetch
from common.refusals import Refusal
from games.engine import GAMES
from games.tables.models import Maker, Seat, Status, Table
from games.tables.state.paces import pace_named
from games.tables.state.snapshot import SeatSnapshot, TableSnapshot
from games.tables.state.steps import Step
from games.tables.state.table_state import TableState
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, update_timing
from games.tables.store.due import store_alerted
from games.tables.store.queries import take_snapshot
from games.tables.terms import require_playing, seat_of

_KINDS_OF_KEY = ("turn:", "reminder:", "nudge-", "end:")
# An open page may be a forgotten tab, unless its player has come or moved within this time.
_AT_THE_TABLE = timedelta(minutes=5)


@transaction.atomic
def alert_player(state: TableState, step: Step) -> None:
    """Take the step `alert` or `remind`, once. Who has seen their turn is only reminded."""
    table, person = state.table, state.table.seats[step.seat]
    timing = replace(
        table.timing,
        # A timing that an earlier version stored does not say whom it waits for.
        awaited=state.match.wait().seats,
        alerted=table.timing.alerted | {step.seat},
        reminded=table.timing.reminded or step.kind == "remind",
    )
    if not store_alerted(state, timing):
        return
    if step.kind == "remind":
        _tell(table, person, "reminder", lambda: (_time_left(table), _match_of(table, person)))
    elif not _has_looked(Seat.objects.get(table_id=table.id, number=step.seat), timing.since):
        _tell(table, person, "turn", lambda: (gettext("It is your turn"), _match_of(table, person)))


def nudge(table_id: str, user: User) -> Table:
    """Remind whoever is to move. A block keeps it from them, and the user is not told so."""
    with edit_table(table_id) as table:
        own, shown = seat_of(table, user).number, take_snapshot(table)
        require_playing(table)
        awaited = [one for one in shown.people if shown.timing.waits_for(one.seat)]
        _require_nudgeable(shown, own, awaited := [one for one in awaited if one.seat != own])
        update_timing(table, lambda timing, _: replace(timing, nudged=timing.nudged | {own}))

        def write() -> tuple[str, str]:
            named = {"name": translated_name(shown.seats[own].name), "game": _title(shown)}
            body = gettext("It is your turn in %(game)s.") % named
            return gettext("%(name)s is waiting for you") % named, body

        for person in awaited:
            _tell(shown, person, f"nudge-{own}", write, actor_id=user.pk)
    return table


def _require_nudgeable(table: TableSnapshot, own: int, awaited: list[SeatSnapshot]) -> None:
    if not (awaited and table.in_play and table.alerts_turns):
        raise Refusal("nobody_to_nudge", gettext_noop("There is nobody to nudge just now."))
    if own in table.timing.nudged:
        raise Refusal("nudged", gettext_noop("You can nudge only once a turn."))
    if any(person.holiday_until(time.time()) for person in awaited):
        raise Refusal("on_holiday", gettext_noop("That player is on holiday."))


def tell_of_end(table: Table) -> None:
    """Tell those who are not at a table that its match is over."""
    shown, lately = take_snapshot(table), timezone.now() - _AT_THE_TABLE * settings.TIME_SCALE
    moves = table.moves.filter(maker=Maker.PERSON, made_at__gt=lately)
    movers = set(moves.values_list("seat", flat=True))
    for person in shown.people:
        is_active = person.seat in movers or person.seen_at > lately.timestamp()
        if not ((person.present and is_active) or person.seat in shown.timing.resigned):
            _tell_of_end(shown, person)


def _tell_of_end(table: TableSnapshot, person: SeatSnapshot) -> None:
    _tell(table, person, "end", lambda: (gettext("The match is over"), _match_of(table, person)))


def outdated_alerts(keys: Collection[str], **_: Any) -> Iterator[str]:
    """Those of the keys whose turn has passed or been seen, or that a blocked player may cause."""
    about = {key: key.split(":", 4) for key in keys if key.startswith(_KINDS_OF_KEY)}
    table_ids = {parts[1] for parts in about.values()}
    tables = {one.id: one for one in fetch(Table, "id", table_ids)}
    seats = {(one.table_id, str(one.number)): one for one in fetch(Seat, "table_id", table_ids)}
    with_blocked = _seats_facing_blocked(seats.values(), tables)
    for key, (what, table_id, number, _since, wait_key) in about.items():
        seat = seats.get((table_id, number))
        # The clock causes a reminder, so it comes, and nobody runs out of time unwarned.
        is_silenced = what in ("turn", "end") and seat in with_blocked
        if is_silenced or not (seat and _still_holds(what, tables[table_id], seat, wait_key)):
            yield key


def _seats_facing_blocked(seats: Collection[Seat], tables: Mapping[str, Table]) -> set[Seat]:
    """The seats whose person has blocked someone who is still in their match.

    Being blocked changes nothing, or a block could be used to make an opponent miss their turns.
    """
    playing = {(one.table_id, one.user_id) for one in seats if not _is_out(one, tables)}
    blocked = defaultdict[int | None, set[int]](set)
    for block in fetch(Block, "user_id", {one.user_id for one in seats if one.user_id}):
        blocked[block.user_id].add(block.other_id)
    return {
        seat
        for seat in seats
        if any((seat.table_id, other) in playing for other in blocked[seat.user_id])
    }


def _is_out(seat: Seat, tables: Mapping[str, Table]) -> bool:
    """Whether the seat's person has resigned from a match that goes on."""
    table = tables[seat.table_id]
    return table.status == Status.PLAYING and seat.number in Timing.read(table.timing).resigned


def _still_holds(what: str, table: Table, seat: Seat, wait_key: str) -> bool:
    if what == "end":
        return True
    timing = Timing.read(table.timing)
    is_same_turn = timing.wait_key == wait_key and timing.waits_for(seat.number)
    if table.status != Status.PLAYING or table.paused or not is_same_turn:
        return False
    if what == "turn":
        return not _has_looked(seat, timing.since)
    just_now = max(timing.since, time.time() - pace_named(table.pace).alert_wait)
    return not _has_looked(seat, just_now) and (what != "reminder" or timing.reminded)


def _has_looked(seat: Seat, since: float) -> bool:
    return seat.looked_at is not None and seat.looked_at.timestamp() >= since


def _tell(
    table: TableSnapshot, person: SeatSnapshot, what: str, write: Write, actor_id: int | None = None
) -> None:
    assert person.user_id is not None
    # A clock that starts afresh, as after a pause, is told of afresh.
    key = f"{what}:{table.id}:{person.seat}:{table.timing.since:.3f}:{table.timing.wait_key}"
    url = reverse("table", args=[table.id])
    notify([person.user_id], Kind.TURN, key=key, url=url, write=write, actor_id=actor_id)


def _title(table: TableSnapshot) -> str:
    return GAMES[table.game].title


def _match_of(table: TableSnapshot, person: SeatSnapshot) -> str:
    """The game and the other players, less those whom the person has blocked."""
    assert person.user_id is not None
    unnamed = {person.user_id, *blocked_by(person.user_id)}
    others = ", ".join(
        translated_name(one.name) for one in table.seats if one.user_id not in unnamed
    )
    if not others:
        return _title(table)
    return gettext("%(game)s with %(names)s") % {"game": _title(table), "names": others}


def _time_left(table: TableSnapshot) -> str:
    """An upper bound, since quiet hours or a digest may hold the text for hours."""
    assert table.deadline is not None
    assert table.turn_hours is not None
    assert table.pace.turn is not None
    hours = max(1, math.ceil(table.turn_hours * (table.deadline - time.time()) / table.pace.turn))
    return ngettext(
        "At most %(count)d hour left to move", "At most %(count)d hours left to move", hours
    ) % {"count": hours}
