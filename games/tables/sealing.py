"""A seat's own part in the shuffles."""

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import User
from common.database import fetch
from common.refusals import Refusal
from games.engine.seal import hash_of
from games.tables.models import LIVE, Seat, Table
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, store_longer_wait, update_timing
from games.tables.store.queries import find_table
from games.tables.terms import seat_of


def add_seal_value(table_id: str, user: User, seen_hash: str, value: str) -> Table:
    """Add the seat's value to the shuffles. Only its first, before the first deal, counts.

    Asking for the hash proves that the value was chosen after the secret was.
    """
    table = find_table(table_id)
    if seen_hash != hash_of(table.secret):
        raise Refusal("wrong_hash", gettext_noop("That is not the hash of this table's secret."))
    # A deal that was validated without the value fails on the epoch, and is made again with it.
    if not _takes_value(table, user) or _add_while_others_load(table, user, value):
        return table
    with edit_table(table_id) as table:
        if _takes_value(table, user):
            table.seats.filter(user=user).update(seal_value=value)
            update_timing(table, lambda timing, _: timing.with_loaded(user.pk))
    return table


def wait_for_page(table: Table, user: User) -> None:
    """Have the first deal wait longer for the user's value, since their page is on its way."""
    while _is_new_page(table, user):
        if store_longer_wait(table, Timing.read(table.timing).with_loading(user.pk)):
            return
        table = find_table(table.id)


def _add_while_others_load(table: Table, user: User, value: str) -> bool:
    """Add the value with no waking of the table, if its deal still waits for another's page."""
    timing = Timing.read(table.timing).with_loaded(user.pk)
    seats = fetch(Seat, "table_id", [table.id]) if timing.loading else []
    if not any(seat.user_id in timing.loading and not seat.seal_value for seat in seats):
        return False
    own = table.seats.filter(user=user)
    with transaction.atomic():
        return store_longer_wait(table, timing) and bool(own.update(seal_value=value))


def _is_new_page(table: Table, user: User) -> bool:
    """Whether the user's value can still count, and is not yet waited for."""
    timing = Timing.read(table.timing)
    if table.seq or table.preset or table.status not in LIVE or user.pk in timing.loading:
        return False
    return any(
        seat.user_id == user.pk and not seat.seal_value and seat.number not in timing.resigned
        for seat in fetch(Seat, "table_id", [table.id])
    )


def _takes_value(table: Table, user: User) -> bool:
    is_before_deal = table.seq == 0 and table.status in LIVE
    return not seat_of(table, user).seal_value and is_before_deal and not table.preset
