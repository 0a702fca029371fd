"""What tables do when a person is renamed, logs in from a guest, downloads their data or leaves."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from accounts.models import Bar, User
from accounts.sanctions import is_barred
from common.refusals import Refusal
from games.engine.game import Json
from games.tables.leaving import resign
from games.tables.managing import leave_waiting_room
from games.tables.models import LIVE, Presence, Seat, Status, Table
from games.tables.signals import staying_seats_requested
from games.tables.store.changes import save_table
from games.tables.store.names import drop_kept_names, keep_past_names, seats_named_by
from games.tables.store.notify import bump_revision
from games.tables.store.queries import find_table, open_tables_of


def export_tables(user: User) -> list[Json]:
    return [dict(row) for row in open_tables_of(user).values("id", "game", "status", "created_at")]


def export_seat_names(user: User) -> list[Json]:
    kept = seats_named_by(user).exclude(kept_name="").order_by("pk")
    return [dict(row) for row in kept.values("table", seat=F("number"), name=F("kept_name"))]


def leave_all_tables(user: User) -> None:
    for table in open_tables_of(user).order_by("id"):
        # The match may have started, or ended, since it was listed.
        if table.status == Status.OPEN:
            leave_waiting_room(table.id, user)
        with suppress(Refusal):
            resign(table.id, user)


@transaction.atomic
def hand_over_seats(guest: User, account: User) -> None:
    """Move a guest's seats to the account, except where it sits: nobody sees two hands.

    A seat in a tournament stays if the guest's entry does.
    """
    is_shut_out = is_barred(account.pk, Bar.SITE)
    unfinished = Table.objects.filter(id__in=seats_named_by(guest).values("table"))
    unfinished = unfinished.exclude(status=Status.CLOSED).order_by("id")
    tables = [find_table(pk, lock=True) for pk in unfinished.values_list("id", flat=True)]
    keep_past_names(guest)
    shared = Seat.objects.filter(user=account).values("table")
    answers = staying_seats_requested.send(User, guest=guest)
    staying = [pk for _, ids in answers for pk in ids or ()]
    moving = guest.seats.exclude(table__in=shared).exclude(table__tournament__in=staying)
    if is_shut_out:
        moving = moving.exclude(table__status__in=LIVE)
    else:
        drop_kept_names(guest)
    Table.objects.filter(host=guest, id__in=moving.values("table")).update(host=account)
    moving.update(user=account)
    Seat.objects.filter(removed_user=guest).update(removed_user=account)
    Seat.objects.filter(named_after=guest).update(named_after=account)
    removals = Table.removed.through.objects
    known = removals.filter(user=account).values("table")
    removals.filter(user=guest).exclude(Q(table__in=known) | Q(table__in=shared)).update(
        user=account
    )
    for table in tables:
        table.refresh_from_db(fields=["host"])
        save_table(table)


def follow_guest_name(user: User, chosen: bool, **_: Any) -> None:
    """Let a guest's next name show only where they still sit, also on a seat that a link gave."""
    keep_past_names(user)
    if chosen:
        table_ids = drop_kept_names(user)
        transaction.on_commit(lambda: bump_revision(table_ids), robust=True)


def show_new_name_or_face(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """Have a user's tables sent to their sockets again, after a new name, face or colour."""
    if update_fields and update_fields & {"guest_name", "username", "face", "colour"}:
        # A match that is over shows names too, for as long as somebody has it open.
        watched = Exists(Presence.objects.filter(table=OuterRef("pk")))
        seats = seats_named_by(instance)
        tables = Table.objects.filter(Q(status__in=LIVE) | watched, id__in=seats.values("table"))
        # After the commit, since others lock a table first and then wait for the user's row.
        transaction.on_commit(
            lambda: bump_revision(tables.values_list("id", flat=True)), robust=True
        )
