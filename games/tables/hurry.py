"""Asking Celery to do on time what a table owes. If the task is lost, a sweep finds the work."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from celery import current_app

from common.queues import INSTANT, PACED, SLOW

logger = logging.getLogger(__name__)

# The broker may be slow or down, and no move or page should wait for it.
_sender = ThreadPoolExecutor(1, "hurry")
_STALE_SECONDS = 3


def hurry_table(table_id: str, pace: str, seq: int | None = None, at: float = 0) -> None:
    """With a seq, the task does nothing if the table has moved on."""
    _send_soon("tables.attend", [table_id, seq], INSTANT if pace == "instant" else PACED, at)


def hurry_finalizing(table_id: str) -> None:
    _send_soon("matches.finalize", [table_id], SLOW, 0)


def _send_soon(task: str, arguments: list[object], queue: str, at: float) -> None:
    asked_at = time.monotonic()

    def send() -> None:
        if time.monotonic() - asked_at > _STALE_SECONDS:
            return
        countdown = at - time.time()
        try:
            current_app.send_task(
                task,
                arguments,
                queue=queue,
                countdown=countdown if countdown > 0 else None,
                ignore_result=True,
            )
        except Exception as error:
            logger.warning("Could not send the task %s: %r", task, error)

    _sender.submit(send)
