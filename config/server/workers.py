"""Celery's workers and beat, as functions that run in the calling thread."""

from collections.abc import Callable, Iterable
from typing import Any

from celery.beat import Scheduler, Service

from common.queues import INSTANT, MAIL, PACED, QUEUES, REVIEW, SLOW
from config.celery import app, make_app

THREADS = {PACED: 3, INSTANT: 1, SLOW: 1, MAIL: 1, REVIEW: 1}


def make_workers(queues: Iterable[str] = QUEUES) -> list[Callable[[], None]]:
    """A worker for each queue, so that none waits behind another. Call each in its own thread."""
    return [_make_worker(queue).start for queue in dict.fromkeys(queues)]


def _make_worker(queue: str) -> Any:
    # Each needs an app, which is where Celery keeps the chosen queues.
    return make_app(set_as_current=False).WorkController(
        pool_cls="threads",
        concurrency=THREADS[queue],
        queues=[queue],
        # Celery's event loop does not notice when a pool's thread has finished a task.
        use_eventloop=False,
        without_heartbeat=True,
        without_gossip=True,
        without_mingle=True,
    )


class _Scheduler(Scheduler):
    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Wake on time. The default wakes 10 ms early, and spins until the task is due."""
        return n


def run_beat() -> None:
    Service(app, max_interval=60, scheduler_cls=_Scheduler).start()
