"""`notify`, by which any app tells people something, and what is still worth telling later."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, Value
from django.utils import timezone, translation

from accounts.blocking import blocks_between
from accounts.models import Bar, Kind, Notification, Subscription, User
from accounts.sanctions import in_force
from accounts.signals import outdated_keys_requested
from common.database import ids_subquery
from common.queues import SLOW, enqueue

logger = logging.getLogger(__name__)

Write = Callable[[], tuple[str, str]]

# A start or a "Play now" would be old news in a digest, and a moderator's decision has its letter.
MAILED_KINDS = (Kind.TURN, Kind.INVITATION, Kind.CHALLENGE)
# A digest waits this long for more, and for the person to come by anyway.
MAIL_WAIT = timedelta(minutes=15)
# A start is pushed only to those who have not come to their table by themselves in this time.
_START_WAIT = timedelta(seconds=5)
_LIFETIME = timedelta(days=7)
_SHORT_LIFETIMES: dict[str, timedelta] = {
    Kind.START: timedelta(minutes=30),
    Kind.CLUB: timedelta(hours=2),
}


def notify(
    user_ids: Collection[int],
    kind: Kind,
    *,
    key: str,
    url: str,
    write: Write,
    actor_id: int | None = None,
    lifetime: timedelta | None = None,
) -> None:
    """Store a notification for each of these users who can and wants to be told.

    Call it in the transaction that causes it. The number of queries does not grow with the users.

    `key`, such as "turn:TABLE:SEQ", makes it happen once for each user, and is what
    `outdated_keys_requested` asks about. `url` is a path on this site; a later push with the same
    path replaces this one on the device. `write` returns the title and the body, and is called
    once under each language that the readers have. Nobody is told who has a block with `actor_id`.
    It is dropped if it is unsent after `lifetime`, which is its kind's unless given.
    """
    groups = _readers(user_ids, kind, actor_id) if user_ids else {}
    now, texts = timezone.now(), {}
    push_at = now + _START_WAIT * settings.TIME_SCALE if kind == Kind.START else now
    expires_at = now + (lifetime or _SHORT_LIFETIMES.get(kind, _LIFETIME))
    for (language, by_push, by_mail), readers in groups.items():
        if language not in texts:
            with translation.override(language):
                texts[language] = [str(text) for text in write()]
        title, body = texts[language]
        _insert(
            readers,
            actor_id=actor_id,
            kind=kind.value,
            key=key,
            title=title,
            body=body,
            url=url,
            created_at=now,
            expires_at=expires_at,
            push_at=push_at if by_push else None,
            mail_at=now + MAIL_WAIT * settings.TIME_SCALE if by_mail else None,
        )
    if any(by_push for _, by_push, _ in groups):
        transaction.on_commit(
            lambda: enqueue("accounts.send_pushes", [], SLOW, at=push_at.timestamp())
        )


def cancel_start_pushes(user: User, started_id: str) -> None:
    """Push no start of this table or tournament to a user who has just opened their table."""
    waiting = user.notifications.filter(
        kind=Kind.START, push_at__isnull=False, url__endswith=f"/{started_id}/"
    )
    if waiting.exists():  # a write would wait for SQLite's one lock
        waiting.update(push_at=None)


def still_true(notifications: Collection[Notification]) -> set[int]:
    """The ids of those that have not expired, been outdated, or met with a block or a ban since."""
    if not notifications:
        return set()
    outdated = _ask_for_outdated(notifications)
    users = ids_subquery({one.user_id for one in notifications})
    actors = ids_subquery({one.actor_id for one in notifications if one.actor_id})
    apart = set(map(frozenset, blocks_between(users, actors).values_list("user", "other")))
    banned = set(in_force(Bar.SITE).filter(user__in=users).values_list("user", flat=True))
    now = timezone.now()
    return {
        one.pk
        for one in notifications
        if now < one.expires_at
        and outdated.isdisjoint([one.key, (one.key, one.user_id)])
        and frozenset([one.user_id, one.actor_id]) not in apart
        and (one.user_id not in banned or one.kind == Kind.MODERATION)
    }


def _ask_for_outdated(notifications: Collection[Notification]) -> set[object]:
    """Ask the apps. One that fails is logged, and does not stop everyone's notifications."""
    readers, outdated = defaultdict(set), set[object]()
    for one in notifications:
        readers[one.key].add(one.user_id)
    asked: dict[str, Any] = {"keys": set(readers), "readers": dict(readers)}
    for receiver, answer in outdated_keys_requested.send_robust(None, **asked):
        try:
            outdated.update(() if isinstance(answer, Exception) else answer or ())
        except Exception:  # a generator does its work only now
            logger.exception("%s failed", receiver)
    return outdated


def ids_in_keys(keys: Collection[str], word: str) -> dict[str, str]:
    """Those of the keys that read "WORD:ID", by their ids."""
    return {key.partition(":")[2]: key for key in keys if key.startswith(f"{word}:")}


def _readers(
    user_ids: Collection[int], kind: Kind, actor_id: int | None
) -> dict[tuple[str, bool, bool], list[int]]:
    """The users to tell, grouped by their language and by whether they get a push and a mail."""
    users = User.objects.filter(pk__in=ids_subquery(user_ids), is_active=True)
    if actor_id is not None:
        users = users.exclude(Exists(blocks_between(OuterRef("pk"), [actor_id])))
    if kind != Kind.MODERATION:
        users = users.exclude(Exists(in_force(Bar.SITE).filter(user=OuterRef("pk"))))
    confirmed = EmailAddress.objects.filter(user=OuterRef("pk"), verified=True)
    rows = (
        users.annotate(
            has_device=Exists(Subscription.objects.filter(user=OuterRef("pk"))),
            has_address=(
                Exists(confirmed) if settings.MAIL_URL and kind in MAILED_KINDS else Value(False)
            ),
        )
        .filter(Q(has_device=True) | Q(has_address=True))
        .values_list(
            "pk",
            "language",
            "seen_language",
            "has_device",
            "has_address",
            "notification_settings__not_pushed",
            "notification_settings__not_mailed",
        )
    )
    groups = defaultdict(list)
    for pk, chosen, seen, has_device, has_address, not_pushed, not_mailed in rows:
        by_push = has_device and kind not in (not_pushed or ())
        by_mail = has_address and kind not in (not_mailed or ())
        if by_push or by_mail:
            groups[chosen or seen or settings.LANGUAGE_CODE, by_push, by_mail].append(pk)
    return groups


def _insert(user_ids: list[int], **values: str | int | datetime | None) -> None:
    """Store the same row for many users. `bulk_create` would take a query for every hundred."""
    given = {name: value for name, value in values.items() if value is not None}
    columns = ", ".join(f'"{name}"' for name in given)
    parameters = [
        connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
        for value in given.values()
    ]
    ids = ids_subquery(user_ids)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Notification._meta.db_table} (user_id, {columns}) "
            f"SELECT id{', %s' * len(given)} FROM {User._meta.db_table} WHERE id IN ({ids.sql}) "
            "ON CONFLICT DO NOTHING",
            [*parameters, *ids.params],
        )
