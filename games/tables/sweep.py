"""Finding the tables whose work is overdue: time-outs, and whatever a dead process left."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.tables.hurry import hurry_table
from games.tables.models import LIVE, Table

# A table that has been claimed comes due again after this long, in case its task is lost too.
LEASE = timedelta(seconds=3)
_AT_A_TIME = 500


def sweep_tables() -> None:
    for table in claim_due(*LIVE):
        hurry_table(table.id, table.pace)


def claim_due(*statuses: str) -> list[Table]:
    """Due tables that no other sweep has taken."""
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now, status__in=statuses).order_by("due_at")
    # Most sweeps find nothing, and should not take SQLite's write lock to learn that.
    if not due.exists():
        return []
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, no_key=True).only("pace")
        claimed = list(free[:_AT_A_TIME])
        Table.objects.filter(id__in=[table.id for table in claimed]).update(due_at=now + LEASE)
    return claimed
