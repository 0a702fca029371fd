"""Changing a table other than by a move."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Refusal
from games.engine.game import Json
from games.engine.match import match_over
from games.tables.hurry import hurry_finalizing, hurry_table
from games.tables.log_reader import find_table
from games.tables.models import LIVE, Presence, Seat, Status, Table
from games.tables.news import announce
from games.tables.refusals import has_resigned, not_seated, not_started, table_closed
from games.tables.timing import Timing


@contextmanager
def changing(table_id: str) -> Iterator[Table]:
    """The locked table. It is saved under a new epoch, so that no cache acts on the old one."""
    with transaction.atomic():
        table = find_table(table_id, lock=True)
        yield table
        table.epoch += 1
        # What it owes now is worked out in one place: by the task.
        table.due_at = None if table.status == Status.CLOSED else timezone.now()
        table.hurried = True
        table.save()
        transaction.on_commit(partial(_tell, table))


def _tell(table: Table) -> None:
    announce(table.id)
    if table.status in LIVE:
        hurry_table(table.id, table.pace)
    elif table.status == Status.OVER:
        hurry_finalizing(table.id)


def retime(table: Table, change: Callable[[Timing, float], Timing]) -> None:
    """Change a locked table's timing. The function is handed the time."""
    table.timing = change(Timing.read(table.timing), time.time()).write()


def end_early(table: Table, result: Json) -> None:
    """For a locked table. One that has not started is closed, with no result."""
    if table.status == Status.OPEN:
        table.status = Status.CLOSED
        return
    table.status, table.result, table.paused = Status.OVER, result, False
    table.ended_at = timezone.now()


def show_again(table_ids: Iterable[str]) -> None:
    """Something that is only shown has changed at these tables."""
    for table_id in sorted(table_ids):
        Table.objects.filter(id=table_id).update(revision=F("revision") + 1)
        transaction.on_commit(partial(announce, table_id))


def show_new_name(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    if update_fields and update_fields & {"guest_name", "username"}:
        # A match that is over shows names too, for as long as somebody has it open.
        watched = Exists(Presence.objects.filter(table=OuterRef("pk")))
        tables = Table.objects.filter(Q(status__in=LIVE) | watched, seats__user=instance)
        # After the commit, since others lock a table first and then wait for the user's row.
        transaction.on_commit(lambda: show_again(tables.values_list("id", flat=True)), robust=True)


def seat_of(table: Table, user: User) -> Seat:
    if (seat := table.seats.filter(user=user).first()) is None:
        raise not_seated()
    if table.status == Status.PLAYING and seat.number in Timing.read(table.timing).resigned:
        raise has_resigned()
    return seat


def require_open(table: Table) -> None:
    if table.started_at:
        raise Refusal("already_started", gettext_noop("The match has already started."))
    if table.status != Status.OPEN:
        raise table_closed()


def require_playing(table: Table) -> None:
    if table.status == Status.OPEN:
        raise not_started()
    if table.status != Status.PLAYING:
        raise match_over() if table.started_at else table_closed()
