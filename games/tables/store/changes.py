"""Changing a table other than by a move."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.engine.game import Json
from games.tables.models import LIVE, Status, Table
from games.tables.state.timing import Timing
from games.tables.store.notify import announce, enqueue_finalizing, enqueue_run_due
from games.tables.store.queries import find_table


@contextmanager
def edit_table(table_id: str) -> Iterator[Table]:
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
        enqueue_run_due(table.id, table.pace)
    elif table.status == Status.OVER:
        enqueue_finalizing(table.id)


def update_timing(table: Table, change: Callable[[Timing, float], Timing]) -> None:
    """Change a locked table's timing. The function is handed the time."""
    table.timing = change(Timing.read(table.timing), time.time()).write()


def end_early(table: Table, result: Json) -> None:
    """For a locked table. One that has not started is closed, with no result."""
    if table.status == Status.OPEN:
        table.status = Status.CLOSED
        return
    table.status, table.result, table.paused = Status.OVER, result, False
    table.ended_at = timezone.now()


def bump_revision(table_ids: Iterable[str]) -> None:
    """Something that is only shown has changed at these tables."""
    for table_id in sorted(table_ids):
        Table.objects.filter(id=table_id).update(revision=F("revision") + 1)
        transaction.on_commit(partial(announce, table_id))
