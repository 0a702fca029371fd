"""Sending notifications as pushes. Each waits in the database until its push service has it."""

import logging
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Notification, NotificationSettings, Push, Subscription
from accounts.notifications.choosing import after_quiet_hours
from accounts.notifications.notifying import still_true
from accounts.notifications.push_services import service_of
from accounts.notifications.subscriptions import is_logged_in
from common.database import fetch, ids_subquery

if TYPE_CHECKING:
    from accounts.notifications.web_push import Answer

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 20
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
# Longer than one sending can take. If its worker dies, another sends the push after this.
_CLAIM = timedelta(seconds=30)
_AT_A_TIME = 300  # so that finalizing, on the same thread, never waits long
_GONE = (404, 410)


def next_push_at() -> datetime | None:
    new = Notification.objects.filter(push_at__isnull=False).order_by("push_at")
    times = [
        *new.values_list("push_at", flat=True)[:1],
        *Push.objects.order_by("due_at").values_list("due_at", flat=True)[:1],
    ]
    return min(filter(None, times), default=None)


def send_due_pushes() -> None:
    if pushes := claim_due_pushes():
        from accounts.notifications.web_push import post_in_background

        post_in_background(pushes, store_answers)


def claim_due_pushes() -> list[Push]:
    """Return the pushes to send now. Those that are outdated are dropped, or put off if quiet."""
    _address_due_notifications()
    pushes, now = _claim(), timezone.now()
    if spent := [push.pk for push in pushes if push.attempts > MAX_ATTEMPTS]:
        logger.warning("Pushes given up after %d attempts (%d)", MAX_ATTEMPTS, len(spent))
        Push.objects.filter(pk__in=spent).delete()
        pushes = [push for push in pushes if push.attempts <= MAX_ATTEMPTS]
    true = still_true([push.notification for push in pushes])
    users = {push.subscription.user_id for push in pushes}
    choices = {one.user_id: one for one in fetch(NotificationSettings, "user_id", users)}
    ready, dropped, put_off = [], [], defaultdict(list)
    for push in pushes:
        to = push.subscription
        chosen = choices.get(to.user_id) or NotificationSettings()
        is_wanted = push.notification_id in true and push.notification.kind not in chosen.not_pushed
        if not (is_wanted and is_logged_in(to) and service_of(to.endpoint)):
            dropped.append(push.pk)
        elif (allowed_at := after_quiet_hours(chosen, now)) > now:
            put_off[allowed_at].append(push.pk)
        else:
            ready.append(push)
    Push.objects.filter(pk__in=dropped).delete()
    for due_at, ids in put_off.items():
        Push.objects.filter(pk__in=ids).update(due_at=due_at, attempts=0)
    return ready


@transaction.atomic
def _address_due_notifications() -> None:
    """Make a push of each new notification for each of its reader's browsers."""
    now = timezone.now()
    due = Notification.objects.filter(push_at__lte=now).order_by("push_at")
    locked = due.select_for_update(skip_locked=True, no_key=True)
    if not (new := list(locked.values_list("pk", "user")[:_AT_A_TIME])):
        return
    browsers = defaultdict(list)
    subscribed = Subscription.objects.filter(user__in=ids_subquery({user for _, user in new}))
    for pk, user in subscribed.values_list("pk", "user"):
        browsers[user].append(pk)
    Push.objects.bulk_create(
        Push(notification_id=pk, subscription_id=browser, due_at=now)
        for pk, user in new
        for browser in browsers[user]
    )
    Notification.objects.filter(pk__in=[pk for pk, _ in new]).update(push_at=None)


def _claim() -> list[Push]:
    """Take the due pushes for this worker, those that have not failed before first."""
    with transaction.atomic():
        due = Push.objects.filter(due_at__lte=timezone.now()).order_by("attempts", "due_at")
        locked = due.select_for_update(skip_locked=True).values_list("pk", flat=True)
        claimed = Push.objects.filter(pk__in=list(locked[:_AT_A_TIME]))
        claimed.update(attempts=F("attempts") + 1, due_at=timezone.now() + _CLAIM)
    logins = (f"subscription__{one}" for one in ("user", "session", "token"))
    return list(claimed.select_related("notification", *logins).order_by("pk"))


@transaction.atomic
def store_answers(answers: "list[Answer]") -> None:
    """Forget what was taken or refused, drop dead subscriptions, and put the rest off."""
    done, dead, put_off, failures = [], [], defaultdict(list), Counter[object]()
    for push, status, retry_after in answers:
        if status in _GONE:
            dead.append(push.subscription_id)
        elif status is not None and 200 <= status < 300:
            done.append(push.pk)
        else:
            failures[f"{service_of(push.subscription.endpoint)}: {status or 'no answer'}"] += 1
            if status is None or status in (408, 429) or status >= 500:
                put_off[_wait_after(push.attempts, retry_after)].append(push.pk)
            else:
                done.append(push.pk)
    Push.objects.filter(pk__in=done).delete()
    Subscription.objects.filter(pk__in=dead).delete()
    for wait, ids in put_off.items():
        Push.objects.filter(pk__in=ids).update(due_at=timezone.now() + wait)
    for failure, count in failures.items():
        logger.warning("Pushes not taken by %s (%d)", failure, count)


def _wait_after(attempts: int, retry_after: float) -> timedelta:
    own: timedelta = min(_FIRST_WAIT * 2 ** (attempts - 1), _LONGEST_WAIT) * settings.TIME_SCALE
    return max(own, timedelta(seconds=min(retry_after, _LONGEST_WAIT.total_seconds())))
