"""Celery's queues, and sending a task without waiting for the broker.

Each queue has threads of its own in a worker, so none waits behind another.
"""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from celery import current_app

logger = logging.getLogger(__name__)

PACED = "paced"  # tables where people are waiting, quick match and tournaments
INSTANT = "instant"  # tables that play as fast as they can
SLOW = "slow"  # finalizing, housekeeping, and handing pushes to their own thread
MAIL = "mail"  # a mail server that hangs must hold nothing else up
REVIEW = "review"  # the coach, who takes seconds over a match
QUEUES = (PACED, INSTANT, SLOW, MAIL, REVIEW)

# The broker may be slow or down, and no move or page should wait for it.
_sender = ThreadPoolExecutor(1, "enqueue")
_STALE_SECONDS = 3
# By then it has been sent again. Without a limit, a worker that comes back would do each copy.
EXPIRY_SECONDS = 20


def enqueue(task: str, arguments: list[object], queue: str, at: float = 0) -> None:
    """Send a task, to run at the Unix time `at`. It may be lost, so store its due time too."""
    asked_at = time.monotonic()

    def send() -> None:
        if time.monotonic() - asked_at > _STALE_SECONDS:
            return
        countdown = max(0, at - time.time())
        try:
            current_app.send_task(
                task,
                arguments,
                queue=queue,
                countdown=countdown or None,
                expires=countdown + EXPIRY_SECONDS,
                ignore_result=True,
            )
        except Exception as error:
            logger.warning("Could not send the task %s: %r", task, error)

    _sender.submit(send)
