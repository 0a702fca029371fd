from celery import shared_task

from common.database import OUTAGE_ERRORS
from games.matches.finalizing import finalize_match
from games.tables.models import Status
from games.tables.store.due import claim_overdue, postpone
from games.tables.store.notify import enqueue_finalizing


@shared_task(name="matches.finalize")
def finalize(table_id: str) -> None:
    try:
        finalize_match(table_id)
    except OUTAGE_ERRORS:
        raise
    except Exception as error:
        postpone(table_id, error)


@shared_task(name="matches.finalize_due")
def finalize_due() -> None:
    """Send a task for each overdue match, so that one that fails holds up no other."""
    for table in claim_overdue(Status.OVER):
        enqueue_finalizing(table.id)
