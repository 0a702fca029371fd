"""A seat's own part in the shuffles."""

from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Refusal
from games.engine.seal import hash_of
from games.tables.models import LIVE, Table
from games.tables.store.changes import edit_table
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
    return table


def _takes_value(table: Table, user: User) -> bool:
    return not seat_of(table, user).seal_value and table.seq == 0 and table.status in LIVE
