"""The Celery application, and beat's schedule."""

import os
import time
from datetime import UTC, datetime
from typing import Any

from celery import Celery
from celery.schedules import schedule
from kombu import Queue

from common.queues import MAIL, QUEUES, SLOW

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Each of a process's workers would run Django's checks again as it starts.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

_BOOTED_AT = time.time() - time.monotonic()


def _steady_now() -> datetime:
    """The time by a clock that never steps."""
    return datetime.fromtimestamp(_BOOTED_AT + time.monotonic(), UTC)


def _every(seconds: float, task: str, queue: str = SLOW, *args: str) -> dict[str, Any]:
    """A periodic task, which expires if no worker takes it before the next one is sent."""
    options = {"queue": queue, "expires": seconds}
    every = schedule(seconds, nowfun=_steady_now)
    return {"task": task, "schedule": every, "args": args, "options": options}


# Work that has a due time is sent by the web servers instead: see `config/server/loops.py`.
PERIODIC_TASKS = [
    *(_every(15, "moderation.heartbeat", queue, queue) for queue in QUEUES),
    _every(20, "moderation.examine"),
    _every(300, "accounts.clear_guests"),
    _every(300, "moderation.take_sample"),
    _every(3600, "accounts.clear_sessions"),
    _every(3600, "accounts.erase_notifications"),
    _every(3600, "challenges.delete_unused"),
    _every(3600, "chat.erase_old"),
    _every(3600, "lobby.forget_invitations"),
    _every(3600, "moderation.erase_old"),
    _every(3600, "moderation.send_digests"),
]


def make_app(**options: Any) -> Celery:
    made = Celery("ravspel", **options)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.conf.update(
        task_queues=[Queue(name) for name in QUEUES],
        task_default_queue=SLOW,
        task_routes={"accounts.send_mail": {"queue": MAIL}},
        # What is due is in the database, so a task needs no result and no second sending.
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_max_retries=None,
        # A limit would let tasks that wait for their countdown keep out those that are due.
        worker_prefetch_multiplier=0,
        worker_timer_precision=0.05,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        beat_schedule={" ".join([one["task"], *one["args"]]): one for one in PERIODIC_TASKS},
    )
    return made


app = make_app()
app.autodiscover_tasks()
app.set_default()
