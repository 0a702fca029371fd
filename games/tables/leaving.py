"""Leaving a match that has started: coming back to it, or resigning."""

from accounts.models import User
from games.tables.models import Table
from games.tables.state.results import result_with_forfeits
from games.tables.store.changes import edit_table, end_early, update_timing
from games.tables.store.move_log import load_state
from games.tables.store.presence import mark_arrived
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
        update_timing(table, lambda timing, now: timing.with_resigned(number, now))
        state = load_state(table)
        timing = state.table.timing
        left = [one for one in state.table.seats if one.seat not in timing.resigned]
        people = [one.user_id for one in left if one.user_id is not None]
        if len(left) == 1 or not people:
            end_early(table, result_with_forfeits(state.table, state.match, "resigned"))
        elif table.host_id == user.pk:
            table.host_id = people[0]
    return table
