"""Leaving a match that has started: coming back to it, resigning, or logging out."""

from typing import Any

from accounts.models import User
from games.tables.models import LoggedMove, Maker, Status, Table
from games.tables.state.results import called_off, result_with_forfeits
from games.tables.state.seat_changes import SeatChangeKind
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.timing import Timing
from games.tables.store.changes import add_seat_change, edit_table, end_early, update_timing
from games.tables.store.move_log import load_state
from games.tables.store.presence import mark_arrived
from games.tables.store.queries import open_tables_of
from games.tables.terms import require_playing, seat_of


def return_to_table(table_id: str, user: User) -> Table:
    """Take the user's seat back from the bot that stood in."""
    with edit_table(table_id) as table:
        seat = seat_of(table, user)
        require_playing(table)
        # So that one cannot watch a bot play the seat, and then have the match called off.
        mark_arrived(table_id, [seat.number])
        update_timing(table, lambda timing, now: timing.with_owner_back(seat.number, now))
    return table


def resign(table_id: str, user: User) -> Table:
    """Leave for good. A bot plays the seat on, unless that leaves no contest and the match ends."""
    with edit_table(table_id) as table:
        number = seat_of(table, user).number
        require_playing(table)
        give_up_seat(table, number, SeatChangeKind.RESIGNED)
        if table.preset:
            return table  # its totals are its score, so it is played to the end
        state = load_state(table)
        left = [one for one in state.table.seats if one.seat not in state.table.timing.resigned]
        if _has_waited_in_vain(state.table, number):
            end_early(table, called_off("no_show"))
        elif len(left) == 1 or all(one.user_id is None for one in left):
            end_early(table, result_with_forfeits(state.table, state.match, "resigned"))
    return table


def _has_waited_in_vain(table: TableSnapshot, seat: int) -> bool:
    """Whether this seat's person has come, and all who are left are people who never did."""
    # Only a table with a clock notes who comes, and it may have had none at first.
    if not (table.terms.no_show_calls_off and table.pace.has_clock and table.seats[seat].arrived):
        return False
    left = [one for one in table.seats if one.seat not in table.timing.resigned]
    if not left or any(one.arrived or one.user_id is None for one in left):
        return False
    # Over days, nobody is late before their time has run out.
    if table.turn_hours and not all(one.seat in table.timing.timeouts for one in left):
        return False
    moves = LoggedMove.objects.filter(table_id=table.id, maker=Maker.PERSON)
    return not moves.filter(seat__in=[one.seat for one in left]).exists()


def give_up_seat(table: Table, number: int, why: SeatChangeKind) -> None:
    """Have a bot play a seat of a locked table for good. A host is followed by the next person."""
    update_timing(table, lambda timing, now: timing.with_resigned(number, now))
    add_seat_change(table, why, number)
    staying = table.seats.filter(bot="").exclude(number__in=Timing.read(table.timing).resigned)
    was_host = table.host_id and table.seats.filter(number=number, user=table.host_id).exists()
    if was_host and (heir := staying.first()):
        table.host_id = heir.user_id
        add_seat_change(table, SeatChangeKind.NEW_HOST, heir.number)


def record_log_out(user: User | None, **_: Any) -> None:
    """Tell the user's matches that they have logged out. They keep their seats."""
    playing = open_tables_of(user).filter(status=Status.PLAYING) if user else Table.objects.none()
    for table_id in list(playing.values_list("id", flat=True)):
        with edit_table(table_id) as table:
            seat = table.seats.filter(user=user).first()
            if seat and seat.number not in Timing.read(table.timing).resigned:
                add_seat_change(table, SeatChangeKind.LOGGED_OUT, seat.number)
