"""A table's due time: storing it, claiming the tables that are overdue, and postponing one."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.outages import failed_part
from common.times import as_datetime
from games.tables.models import Table
from games.tables.state.steps import Step
from games.tables.state.table_state import TableState
from games.tables.state.timing import Timing

logger = logging.getLogger(__name__)

# A table that has been claimed comes due again after this long, in case its claimer dies.
LEASE = timedelta(seconds=3)
# A task or a timer has this long to take its step, before it is taken for lost.
GRACE = timedelta(seconds=0.5)
RETRY_AFTER_ERROR = timedelta(seconds=30)
_AT_A_TIME = 200


def store_next_step(state: TableState, step: Step) -> bool:
    """Store the step's time as the table's due time. Returns False if the table has changed."""
    unchanged = Table.objects.filter(id=state.table.id, seq=state.seq, epoch=state.table.epoch)
    return bool(unchanged.update(due_at=as_datetime(step.at), hurried=not step.waits_for_people))


def store_alerted(state: TableState, timing: Timing) -> bool:
    """Store whom a table has told, and have the sweep find its next step.

    No move depends on that, so the epoch stays. Returns False if the table has changed.
    """
    unchanged = Table.objects.filter(id=state.table.id, seq=state.seq, epoch=state.table.epoch)
    return bool(unchanged.update(timing=timing.write(), due_at=timezone.now(), hurried=False))


def next_overdue_at(*statuses: str) -> datetime | None:
    """The earliest due time of the tables that have these statuses."""
    due = _by_due_time(statuses).filter(due_at__isnull=False)
    return due.values_list("due_at", flat=True).first()


def claim_overdue(*statuses: str) -> list[Table]:
    """Claim the overdue tables that no other sweep has taken."""
    now = timezone.now()
    due = _by_due_time(statuses).filter(due_at__lte=now)
    due = due.exclude(hurried=True, due_at__gt=now - GRACE)
    # A sweep often finds nothing, and should not take SQLite's write lock to learn that.
    if not due.exists():
        return []
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, no_key=True).only("id")
        claimed = list(free[:_AT_A_TIME])
        Table.objects.filter(id__in=[table.id for table in claimed]).update(due_at=now + LEASE)
    return claimed


def _by_due_time(statuses: tuple[str, ...]) -> QuerySet[Table]:
    tables = Table.objects.order_by("due_at")
    # SQLite sees that the index `over` fits only if the query says "=".
    if len(statuses) == 1:
        return tables.filter(status=statuses[0])
    return tables.filter(status__in=statuses)


def postpone(table_id: str, error: Exception) -> None:
    """Log a table's error and put it off, so that it neither fills the log nor holds up others.

    An outage is not the table's fault, and is raised again.
    """
    if failed_part(error):
        raise error
    logger.error("Table %s is put off after an error", table_id, exc_info=error)
    unfinished = Table.objects.filter(id=table_id, due_at__isnull=False)
    unfinished.update(due_at=timezone.now() + RETRY_AFTER_ERROR)
