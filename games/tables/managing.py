"""What the apps above do to tables on the site's behalf. They decide who may ask for it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.models import User
from accounts.names import BOT_NAMES
from common.refusals import Refusal
from games.engine import GAMES
from games.tables.leaving import give_up_seat
from games.tables.models import LIVE, Seat, Status, Table
from games.tables.seating import leave_table
from games.tables.state.refusals import table_closed
from games.tables.state.results import called_off
from games.tables.state.seat_changes import SeatChangeKind
from games.tables.state.snapshot import STAND_IN_LEVEL
from games.tables.state.timing import Timing
from games.tables.store.changes import (
    add_seat_change,
    edit_table,
    end_early,
    save_table,
    update_timing,
)
from games.tables.store.names import keep_name
from games.tables.store.notify import bump_revision, enqueue_run_due
from games.tables.store.queries import find_table
from games.tables.turns.alerts import tell_of_end


@transaction.atomic
def start_tables(
    lineups: Sequence[tuple[Table, Sequence[int | None]]], names: Mapping[int, str] | None = None
) -> None:
    """Store and start many tables, each with its users' ids and a house bot for each None.

    Nobody is turned away: the caller has admitted them. `names` has, by user id, the exact name
    that a seat and its result are to keep.
    """
    now, seats, names = timezone.now(), list[Seat](), names or {}
    for table, user_ids in lineups:
        table.size = len(user_ids)
        table.rules_version = table.rules_version or GAMES[table.game].rules_version
        table.status, table.started_at, table.due_at = Status.PLAYING, now, now
        update_timing(table, Timing.restarted)
        bot_names = iter(BOT_NAMES)
        seats += (
            Seat(table=table, number=number, user_id=user_id, kept_name=names.get(user_id, ""))
            if user_id
            else Seat(table=table, number=number, bot=STAND_IN_LEVEL, bot_name=next(bot_names))
            for number, user_id in enumerate(user_ids)
        )
        transaction.on_commit(partial(enqueue_run_due, table.id, table.pace))
    Table.objects.bulk_create(table for table, _ in lineups)
    Seat.objects.bulk_create(seats)


def rename_seats(numbers: Mapping[str, int], name: str) -> None:
    """Give one seat at each of some tables this exact name. `numbers` has the seats, by table."""
    seats = Seat.objects.filter(table__in=numbers).select_related("user", "removed_user")
    for seat in seats.order_by("pk"):
        if seat.number == numbers[seat.table_id]:
            keep_name(seat, name)
    # After the commit, since the caller may hold a user's row, which others lock after a table.
    transaction.on_commit(partial(bump_revision, list(numbers)), robust=True)


def cancel_table(table_id: str, reason: str) -> None:
    """Call a match off for good. One that has ended already can no longer be reopened."""
    with edit_table(table_id) as table:
        if table.status == Status.PLAYING:
            end_early(table, called_off(reason))
        update_timing(table, lambda timing, _: replace(timing, held_until=0))


def call_off_table(table_id: str, reason: str, *, reopenable_until: float) -> bool:
    """Call a table off, and put its finalizing off so that it can be reopened.

    Returns whether it was paused.
    """
    with edit_table(table_id) as table:
        if table.status not in LIVE:
            raise table_closed()
        was_paused = table.paused
        end_early(table, called_off(reason))
        update_timing(table, lambda timing, _: replace(timing, held_until=reopenable_until))
    return was_paused


def reopen_table(table_id: str, *, paused: bool) -> Table:
    """Undo `call_off_table`. Every clock gets its full time again."""
    with edit_table(table_id) as table:
        is_held = table.status == Status.OVER and Timing.read(table.timing).held_until
        if table.started_at and not is_held:
            raise too_late_to_reopen()
        table.status = Status.PLAYING if table.started_at else Status.OPEN
        table.result, table.ended_at, table.paused = None, None, paused
        update_timing(table, lambda timing, now: replace(timing.restarted(now), held_until=0))
        if table.turn_hours:
            update_timing(table, lambda timing, _: timing.with_turn_untold())
    return table


def too_late_to_reopen() -> Refusal:
    return Refusal("too_late", gettext_noop("It is too late: the match has been closed for good."))


def close_table(table_id: str) -> Table | None:
    """Lock and close a table whose match is over, in the transaction that stores its result.

    Returns None, and changes nothing, if it is closed already or has been reopened.
    """
    table = find_table(table_id, lock=True)
    if table.status != Status.OVER:
        return None
    table.status = Status.CLOSED
    save_table(table)
    if table.turn_hours:
        table.seats.update(over_days=False)
        tell_of_end(table)
    return table


@transaction.atomic
def leave_waiting_room(table_id: str, user: User) -> None:
    """Free the user's seat, if they still have one and the match has not started."""
    if find_table(table_id, lock=True).status == Status.OPEN:
        with suppress(Refusal):
            leave_table(table_id, user)


def unseat(table_id: str, user: User) -> bool:
    """Take the user's seat away. Returns whether a bot took it over in a match.

    That counts as resigning, but never ends the match, so that `offer_seats_back` can undo it.
    """
    leave_waiting_room(table_id, user)
    with edit_table(table_id) as table:
        seat, resigned = table.seats.filter(user=user).first(), Timing.read(table.timing).resigned
        if table.status != Status.PLAYING or seat is None or seat.number in resigned:
            return False
        give_up_seat(table, seat.number, SeatChangeKind.UNSEATED)
    return True


def offer_seats_back(user: User, table_ids: Iterable[str]) -> None:
    """Let the user return to the seats that `unseat` took. A bot plays on until they do."""
    for table_id in sorted(table_ids):
        with edit_table(table_id) as table:
            seat, timing = table.seats.filter(user=user).first(), Timing.read(table.timing)
            if seat and table.status == Status.PLAYING:
                table.timing = replace(timing, resigned=timing.resigned - {seat.number}).write()
                add_seat_change(table, SeatChangeKind.RESEATED, seat.number)
