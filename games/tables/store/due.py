"""Claiming the tables whose work is overdue."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games.tables.models import Table

logger = logging.getLogger(__name__)

# A table that has been claimed comes due again after this long, in case its claimer dies.
LEASE = timedelta(seconds=3)
# Hurried work has this long to be done, before its task is taken for lost.
GRACE = timedelta(seconds=0.5)
RETRY_AFTER_ERROR = timedelta(seconds=30)
_AT_A_TIME = 200


def claim_overdue(*statuses: str) -> list[Table]:
    """Due tables that no other sweep has taken."""
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now, status__in=statuses).order_by("due_at")
    due = due.exclude(hurried=True, due_at__gt=now - GRACE)
    # Most sweeps find nothing, and should not take SQLite's write lock to learn that.
    if not due.exists():
        return []
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, no_key=True).only("id")
        claimed = list(free[:_AT_A_TIME])
        Table.objects.filter(id__in=[table.id for table in claimed]).update(due_at=now + LEASE)
    return claimed


@contextmanager
def postponing_on_error(table_id: str) -> Iterator[None]:
    """One broken table must neither fill the log nor hold up the others."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Table %s is put off after an error", table_id)
        owing = Table.objects.filter(id=table_id, due_at__isnull=False)
        owing.update(due_at=timezone.now() + RETRY_AFTER_ERROR)
