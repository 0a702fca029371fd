"""The Celery application, and beat's schedule."""

import os
from typing import Any

from celery import Celery
from kombu import Queue

from common.queues import MAIL, PACED, QUEUES, SLOW

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Each of a process's workers would run Django's checks again as it starts.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

BEAT_SCHEDULE = {
    "finalize what is due": {
        "task": "matches.finalize_due",
        "schedule": 2,
        "options": {"expires": 60},
    },
    "send the mail that is due": {
        "task": "accounts.send_mail",
        "schedule": 5,
        "options": {"expires": 60},
    },
    "clear away absent guests": {"task": "accounts.clear_guests", "schedule": 300},
    "pair those who seek a quick match": {
        "task": "lobby.pair",
        "schedule": 1,
        "options": {"queue": PACED, "expires": 60},
    },
    "take the tournaments' next steps": {
        "task": "tournaments.advance",
        "schedule": 0.5,
        "options": {"queue": PACED, "expires": 60},
    },
    "forget spent invitations": {"task": "lobby.forget_invitations", "schedule": 3600},
    "erase old chat": {"task": "chat.erase_old", "schedule": 3600},
    "look for fair-play signals": {"task": "moderation.examine", "schedule": 20},
    "sample the site for the overview": {"task": "moderation.take_sample", "schedule": 300},
    "mail the digest of reports": {"task": "moderation.send_digests", "schedule": 3600},
    "erase old reports and decisions": {"task": "moderation.erase_old", "schedule": 3600},
    **{
        f"show that the {queue} queue is served": {
            "task": "moderation.heartbeat",
            "schedule": 15,
            "args": [queue],
            "options": {"queue": queue, "expires": 60},
        }
        for queue in QUEUES
    },
    "forget expired sessions": {"task": "accounts.clear_sessions", "schedule": 3600},
}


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
        beat_schedule=BEAT_SCHEDULE,
    )
    return made


app = make_app()
app.autodiscover_tasks()
app.set_default()
