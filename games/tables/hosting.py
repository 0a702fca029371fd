"""What a table's host can do: pause it, change its pace and end it, and how another takes over."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Forbidden, Refusal
from games.tables.models import Seat, Status, Table
from games.tables.state.paces import FOR_PEOPLE
from games.tables.state.refusals import no_such_pace
from games.tables.state.results import called_off, ranked_result
from games.tables.state.seat_changes import SeatChangeKind
from games.tables.state.timing import Timing
from games.tables.store.changes import add_seat_change, edit_table, end_early, update_timing
from games.tables.store.move_log import load_state
from games.tables.store.presence import mark_arrived
from games.tables.store.queries import take_snapshot
from games.tables.terms import require_friendly, require_playing, seat_of

# Long enough that a reload or a tunnel does not cost the host the table.
HOST_AWAY = timedelta(minutes=1)


def pause_table(table_id: str, user: User) -> Table:
    return _set_paused(table_id, user, paused=True)


def resume_table(table_id: str, user: User) -> Table:
    return _set_paused(table_id, user, paused=False)


def change_pace(table_id: str, user: User, pace: str) -> Table:
    """Change the pace of a table among friends, also in mid-match. A clock starts afresh."""
    with edit_table(table_id) as table:
        require_host(table, user)
        require_friendly(table)
        if pace not in FOR_PEOPLE:
            raise no_such_pace()
        if table.turn_hours:
            message = gettext_noop(
                "A table over days keeps its pace, as its players are elsewhere."
            )
            raise Refusal("over_days", message)
        if pace != table.pace:
            table.pace = pace
            update_timing(table, Timing.restarted)
            if table.started_at:  # a clock calls those who have not arrived
                here = [one.seat for one in take_snapshot(table).people if one.present]
                mark_arrived(table.id, here)
    return table


def end_table(table_id: str, user: User) -> Table:
    """End the match, ranked by its totals so far, or close a table that has not started."""
    with edit_table(table_id) as table:
        require_host(table, user)
        state, reason = load_state(table), "ended_by_host"
        if state.match.position.scores:
            end_early(table, ranked_result(state.match, reason, state.table.timing))
        else:
            end_early(table, called_off(reason))
    return table


def claim_host(table_id: str, user: User) -> Table:
    """Take over from a host who is gone, so that a flat battery cannot hold up the others."""
    with edit_table(table_id) as table:
        seat = seat_of(table, user)
        _require_among_friends(table)
        if table.host_id == user.pk:
            return table
        if not _host_is_gone(table):
            message = gettext_noop("You can take over once the host has been away for a minute.")
            if table.turn_hours:
                message = gettext_noop(
                    "You can take over once the host has been away for a whole turn."
                )
            raise Forbidden("host_is_here", message)
        if former := table.seats.filter(user=table.host, bot="").first():
            add_seat_change(table, SeatChangeKind.TOOK_OVER, seat.number, by=former.number)
        else:
            add_seat_change(table, SeatChangeKind.NEW_HOST, seat.number)
        table.host = user
    return table


def require_host(table: Table, user: User) -> None:
    if table.host_id != user.pk:
        raise Forbidden("not_host", gettext_noop("Only the host can do that."))
    _require_among_friends(table)


def _require_among_friends(table: Table) -> None:
    """Refuse a host's action in a match that is public or rated."""
    if table.status != Status.OPEN:
        require_playing(table)
        require_friendly(table)


def _set_paused(table_id: str, user: User, *, paused: bool) -> Table:
    with edit_table(table_id) as table:
        require_playing(table)
        require_host(table, user)
        if table.paused != paused:
            table.paused = paused
            update_timing(table, Timing.restarted)
            if table.turn_hours:
                own = seat_of(table, user).number
                update_timing(table, lambda timing, _: timing.with_turn_untold(but=own))
    return table


def _host_is_gone(table: Table) -> bool:
    seat = table.seats.filter(user=table.host, bot="").first()
    if seat is None or seat.number in Timing.read(table.timing).stand_ins:
        return True
    return is_away(table, seat)


def is_away(table: Table, seat: Seat) -> bool:
    present = any(one.present for one in take_snapshot(table).people if one.seat == seat.number)
    patience = timedelta(hours=table.turn_hours) if table.turn_hours else HOST_AWAY
    return not present and timezone.now() - seat.seen_at >= patience * settings.TIME_SCALE
