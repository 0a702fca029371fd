"""What tables do when a person is renamed, logs in from a guest, downloads their data or leaves."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.models import Bar, User
from accounts.sanctions import is_barred
from common.refusals import Refusal
from games.engine.game import Json
from games.tables.leaving import resign
from games.tables.managing import leave_waiting_room
from games.tables.models import LIVE, Presence, Seat, Status, Table
from games.tables.store.changes import edit_table
from games.tables.store.notify import bump_revision
from games.tables.store.queries import open_tables_of


def export_tables(user: User) -> list[Json]:
    return [dict(row) for row in open_tables_of(user).values("id", "game", "status", "created_at")]


def leave_all_tables(user: User) -> None:
    for table in open_tables_of(user).order_by("id"):
        # The match may have started, or ended, since it was listed.
        if table.status == Status.OPEN:
            leave_waiting_room(table.id, user)
        with suppress(Refusal):
            resign(table.id, user)


def hand_over_seats(guest: User, account: User, **_: Any) -> None:
    """Move a guest's seats to the account, except where it sits: nobody sees two hands."""
    if is_barred(account.pk, Bar.SITE):
        return
    for table_id in list(open_tables_of(guest).values_list("id", flat=True)):
        with edit_table(table_id) as table:
            if table.status in LIVE and not table.seats.filter(user=account).exists():
                table.seats.filter(user=guest).update(user=account)
                if table.host_id == guest.pk:
                    table.host = account


def show_new_name_or_face(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Have a user's tables sent to their sockets again, after a new name, face or colour."""
    if update_fields and update_fields & {"guest_name", "username", "face", "colour"}:
        # A match that is over shows names too, for as long as somebody has it open.
        watched = Exists(Presence.objects.filter(table=OuterRef("pk")))
        seats = Seat.objects.filter(Q(user=instance) | Q(removed_user=instance))
        tables = Table.objects.filter(Q(status__in=LIVE) | watched, id__in=seats.values("table"))
        # After the commit, since others lock a table first and then wait for the user's row.
        transaction.on_commit(
            lambda: bump_revision(tables.values_list("id", flat=True)), robust=True
        )
