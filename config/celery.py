"""The Celery application, and beat's schedule."""

import os
from typing import Any

from celery import Celery
from kombu import Queue

from common.queues import MAIL, PACED, QUEUES, SLOW

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Each of a process's workers would run Django's checks again as it starts.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")


def _every(seconds: float, task: str, queue: str | None = None, *args: str) -> dict[str, Any]:
    """A periodic task. A frequent one names its queue, and expires if no worker takes it."""
    options = {"queue": queue, "expires": 60} if queue else {}
    return {"task": task, "schedule": seconds, "args": args, "options": options}


PERIODIC_TASKS = [
    _every(0.5, "tournaments.advance", PACED),
    _every(1, "lobby.pair", PACED),
    _every(2, "matches.finalize_due", SLOW),
    _every(5, "accounts.send_mail", MAIL),
    *(_every(15, "moderation.heartbeat", queue, queue) for queue in QUEUES),
    _every(20, "moderation.examine"),
    _every(300, "accounts.clear_guests"),
    _every(300, "moderation.take_sample"),
    _every(3600, "accounts.clear_sessions"),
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
