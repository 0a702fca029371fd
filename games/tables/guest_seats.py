"""A guest who logs in to an account takes the seats along."""

from typing import Any

from accounts.models import Bar, User
from accounts.sanctions import is_barred
from games.tables.changes import changing
from games.tables.models import LIVE
from games.tables.summary import open_tables_of


def hand_over_seats(guest: User, account: User, **_: Any) -> None:
    """Where the account sits already, it keeps that seat: nobody may see two hands."""
    if is_barred(account.pk, Bar.SITE):
        return
    for table_id in list(open_tables_of(guest).values_list("id", flat=True)):
        with changing(table_id) as table:
            if table.status in LIVE and not table.seats.filter(user=account).exists():
                table.seats.filter(user=guest).update(user=account)
                if table.host_id == guest.pk:
                    table.host = account
