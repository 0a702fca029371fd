"""A real Celery worker and beat, each run in the calling thread."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.beat import Scheduler, Service
from celery.concurrency.base import apply_target
from celery.concurrency.thread import ApplyResult, TaskPool  # type: ignore[attr-defined]

from common.queues import INSTANT, MAIL, PACED, SLOW
from config.celery import app

THREADS = {PACED: 3, INSTANT: 1, SLOW: 1, MAIL: 1}


class QueueThreads(TaskPool):
    """Celery's thread pool, with separate threads for each queue."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._threads = {queue: ThreadPoolExecutor(size, queue) for queue, size in THREADS.items()}

    def on_apply(
        self,
        target: Any,
        args: Any = None,
        kwargs: Any = None,
        callback: Any = None,
        accept_callback: Any = None,
        **_: Any,
    ) -> ApplyResult:
        _name, _id, request, *_rest = args
        threads = self._threads.get(request["delivery_info"]["routing_key"], self._threads[SLOW])
        return ApplyResult(
            threads.submit(apply_target, target, args, kwargs, callback, accept_callback)
        )


def run_worker(queues: Sequence[str] = tuple(THREADS)) -> None:
    worker: Any = app.WorkController(
        pool_cls=QueueThreads,
        concurrency=sum(THREADS.values()),
        queues=list(queues),
        # Celery's event loop does not notice when a pool's thread has finished a task.
        use_eventloop=False,
        without_heartbeat=True,
        without_gossip=True,
        without_mingle=True,
    )
    worker.start()


class _Scheduler(Scheduler):
    def _ensure_connected(self) -> Any:
        # A task that cannot be sent is logged, and sent at its next turn.
        return self.connection

    def adjust(self, n: Any, drift: float = 0) -> Any:
        # The stock one wakes 10 ms early, and spins until the task is due.
        return n


def run_beat() -> None:
    Service(app, max_interval=1, scheduler_cls=_Scheduler).start()
