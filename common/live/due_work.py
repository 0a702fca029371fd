"""Watching the due times that are stored in the database, so that no task is sent in vain."""

from collections.abc import Callable
from datetime import datetime

from django.utils import timezone

from common.database import DatabaseThreads
from common.live.loops import Loop
from common.queues import enqueue

# A due time that was stored with no hint, or whose hint was lost, is found after this long.
LONGEST_REST = 5.0

_thread = DatabaseThreads("due", 1)

NextDue = Callable[[], datetime | None]


async def seconds_until(next_due: NextDue) -> float:
    """Read when some work is next due, and return how long its loop may rest: 0 if it is due."""
    if (due_at := await _thread.run(next_due)) is None:
        return LONGEST_REST
    return min(max(0, (due_at - timezone.now()).total_seconds()), LONGEST_REST)


def send_when_due(task: str, queue: str, next_due: NextDue, *, pause: float) -> Loop:
    """A loop that sends a task every `pause` seconds, for as long as its work is due."""

    async def send() -> float:
        if not (rest := await seconds_until(next_due)):
            enqueue(task, [], queue)
        return rest

    send.__qualname__ = f"Watching for {task}"
    return Loop(send, pause)
