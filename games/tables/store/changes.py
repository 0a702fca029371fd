"""Changing a table other than by a move: under its lock, and with a new epoch."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.engine.game import Json
from games.tables.models import Status, Table
from games.tables.state.seat_changes import SEAT_CHANGES_KEPT, SeatChange, SeatChangeKind
from games.tables.state.timing import Timing
from games.tables.store.notify import enqueue_run_due, tables_topic
from games.tables.store.queries import find_table


@contextmanager
def edit_table(table_id: str) -> Iterator[Table]:
    """Lock a table for the block, and then save it."""
    with transaction.atomic():
        table = find_table(table_id, lock=True)
        yield table
        save_table(table)


def save_table(table: Table) -> None:
    """Save a locked table, and after the commit have its runner work out what comes next.

    The new epoch makes the log refuse any move that was validated before the change.
    """
    is_closed = table.status == Status.CLOSED
    table.epoch += 1
    table.due_at, table.hurried = None if is_closed else timezone.now(), True
    table.save()
    tables_topic.publish([table.id])
    if not is_closed:
        transaction.on_commit(partial(enqueue_run_due, table.id, table.pace))


def wake_tables(paces: Mapping[str, str]) -> None:
    """Do to locked tables in play what an empty `edit_table` does. `paces` is by table id."""
    woken = Table.objects.filter(id__in=paces)
    woken.update(epoch=F("epoch") + 1, due_at=timezone.now(), hurried=True)
    tables_topic.publish(list(paces))
    for table_id, pace in paces.items():
        transaction.on_commit(partial(enqueue_run_due, table_id, pace))


def store_longer_wait(table: Table, timing: Timing) -> bool:
    """Store a timing that brings no step nearer, so that no runner need be woken for it.

    It takes no lock, and returns False if the table has changed since it was read.
    """
    unchanged = Table.objects.filter(id=table.id, seq=table.seq, epoch=table.epoch)
    return bool(unchanged.update(timing=timing.write(), epoch=table.epoch + 1))


def store_unthrown(table_id: str, seq: int) -> None:
    """Note that no bot throws after this move, which lets a preset table's person go on."""
    with edit_table(table_id) as table:
        if table.seq == seq:
            update_timing(table, lambda timing, _: msgspec.structs.replace(timing, unthrown=seq))


def update_timing(table: Table, change: Callable[[Timing, float], Timing]) -> None:
    """Replace a locked table's timing with `change(timing, now)`."""
    table.timing = change(Timing.read(table.timing), time.time()).write()


def add_seat_change(table: Table, kind: SeatChangeKind, seat: int, by: int | None = None) -> None:
    """Tell everyone at a locked table what has happened to a seat, if the match is in play."""
    latest = msgspec.convert(table.seat_changes[-1], SeatChange) if table.seat_changes else None
    is_repeat = latest and (latest.kind, latest.seat, latest.seq) == (kind, seat, table.seq)
    if table.status == Status.PLAYING and not is_repeat:
        number = latest.number + 1 if latest else 1
        change = msgspec.to_builtins(SeatChange(number, table.seq, kind, seat, by))
        table.seat_changes = [*table.seat_changes, change][-SEAT_CHANGES_KEPT:]


def end_early(table: Table, result: Json) -> None:
    """End the match of a locked table. One that has not started is closed, with no result."""
    if table.status == Status.OPEN:
        table.status = Status.CLOSED
        return
    table.status, table.result, table.paused = Status.OVER, result, False
    table.ended_at = timezone.now()
