"""A seat's own part in the shuffles."""

from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Refusal
from games.engine.seal import hash_of
from games.tables.models import LIVE, Table
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, update_timing
from games.tables.store.queries import find_table
from games.tables.terms import seat_of


def add_seal_value(table_id: str, user: User, seen_hash: str, value: str) -> Table:
    """Add the seat's value to the shuffles. Only its first, before the first deal, counts.

    Asking for the hash proves that the value was chosen after the secret was.
    """
    table = find_table(table_id)
    if seen_hash != hash_of(table.secret):
        raise Refusal("wrong_hash", gettext_noop("That is not the hash of this table's secret."))
    if not _takes_value(table, user):
        return table
    # A deal that was validated without the value fails on the epoch, and is made again with it.
    with edit_table(table_id) as table:
        if _takes_value(table, user):
            table.seats.filter(user=user).update(seal_value=value)
            update_timing(table, lambda timing, _: timing.with_loaded(user.pk))
    return table


def wait_for_page(table: Table, user: User) -> None:
    """Have the first deal wait longer for the user's value, since their page is on its way."""
    if _is_new_page(table, user):
        with edit_table(table.id) as locked:
            if _is_new_page(locked, user):
                update_timing(locked, lambda timing, _: timing.with_loading(user.pk))


def _is_new_page(table: Table, user: User) -> bool:
    """Whether the user's value can still count, and is not yet waited for."""
    if table.seq or table.status not in LIVE:
        return False
    timing, seat = Timing.read(table.timing), table.seats.filter(user=user, seal_value="").first()
    return seat is not None and seat.number not in timing.resigned and user.pk not in timing.loading


def _takes_value(table: Table, user: User) -> bool:
    return not seat_of(table, user).seal_value and table.seq == 0 and table.status in LIVE
