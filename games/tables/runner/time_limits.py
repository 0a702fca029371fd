"""A tournament's tables, which nobody can keep from opening or from ending."""

import time
from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.names import BOT_NAMES
from games.engine import GAMES
from games.tables.models import Seat, Status, Table
from games.tables.state.results import called_off, result_with_forfeits
from games.tables.state.snapshot import STAND_IN_LEVEL
from games.tables.state.table_state import TableState
from games.tables.state.time_limits import Delay, delays
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, end_early, update_timing
from games.tables.store.move_log import load_state
from games.tables.store.notify import enqueue_run_due

CAPPED_PACE = "blitz"


@transaction.atomic
def open_for_tournament(lineups: Sequence[tuple[Table, Sequence[int | None]]]) -> None:
    """Store and start a round's tables, each with its users' ids, and a house bot for each None.

    Nobody is turned away: the tournament has admitted them.
    """
    now, seats = timezone.now(), list[Seat]()
    for table, user_ids in lineups:
        table.size, table.rules_version = len(user_ids), GAMES[table.game].rules_version
        table.status, table.started_at, table.due_at = Status.PLAYING, now, now
        update_timing(table, Timing.restarted)
        bot_names = iter(BOT_NAMES)
        seats += (
            Seat(table=table, number=number, user_id=user_id)
            if user_id
            else Seat(table=table, number=number, bot=STAND_IN_LEVEL, bot_name=next(bot_names))
            for number, user_id in enumerate(user_ids)
        )
        transaction.on_commit(partial(enqueue_run_due, table.id, table.pace))
    Table.objects.bulk_create(table for table, _ in lineups)
    Seat.objects.bulk_create(seats)


def press_on(table_id: str) -> None:
    """End the first delay that has lasted too long. It reads afresh: no cache knows who came."""
    with edit_table(table_id) as table:
        if table.status != Status.PLAYING:
            return
        state = load_state(table)
        first = next(iter(delays(state.table, state.match)), None)
        if first and first.at <= time.time():
            _end_delay(first, table, state)


def _end_delay(delay: Delay, table: Table, state: TableState) -> None:
    stand_ins, people = state.table.timing.stand_ins, state.table.people
    absent = {person.seat for person in people if not person.arrived}
    match delay.kind:
        case "no_show":
            update_timing(table, lambda timing, now: replace(timing, stand_ins=stand_ins | absent))
        case "idle":
            update_timing(table, lambda timing, now: timing.with_stand_in(delay.seat))
        case "sheet":
            update_timing(
                table, lambda timing, now: replace(timing, tapped=frozenset(range(table.size)))
            )
        case "cap":
            table.last_deal = True
            if table.pace != CAPPED_PACE:
                table.pace = CAPPED_PACE
                update_timing(table, Timing.restarted)
        case "time_up":
            end_early(table, result_with_forfeits(state.table, state.match, "time_cap"))
        case "deserted" if len(absent) == len(people):
            end_early(table, called_off("no_show"))
        case "deserted":
            end_early(table, result_with_forfeits(state.table, state.match, "abandoned"))
