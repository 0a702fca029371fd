"""Sending mail. A letter waits in the database until the mail server has taken it."""

import json
import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Letter, User
from accounts.notifications.smtp import describe_failure, is_bad_address, send_letter
from common.database import ids_subquery
from common.encryption import decrypt, encrypt
from common.queues import MAIL, enqueue

logger = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=1)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=2), timedelta(minutes=15)
# Longer than one sending can take. If its worker dies, another sends the letter after this.
_CLAIM = timedelta(minutes=5)


def queue_mail(to: str, subject: str, body: str, headers: dict[str, str] | None = None) -> None:
    """Store a letter, and have a worker send it. It does nothing on a site with no mail."""
    if settings.MAIL_URL:
        parts = [subject, body, headers] if headers else [subject, body]
        # A letter may hold a link that sets a password.
        Letter.objects.create(to=to, sealed=encrypt(json.dumps(parts)))
        transaction.on_commit(lambda: enqueue("accounts.send_mail", [], MAIL))


def next_letter_at() -> datetime | None:
    if not settings.MAIL_URL:
        return None
    return Letter.objects.order_by("due_at").values_list("due_at", flat=True).first()


def send_due_mail() -> None:
    for letter in Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:100]:
        unclaimed = Letter.objects.filter(pk=letter.pk, attempts=letter.attempts)
        if unclaimed.update(attempts=F("attempts") + 1, due_at=timezone.now() + _CLAIM):
            _attempt(letter)


def _attempt(letter: Letter) -> None:
    if (text := decrypt(letter.sealed)) is None:
        _handle_failure(letter, "the secret key has changed", is_final=False)
        return
    try:
        send_letter(letter.to, *json.loads(text))
    except (OSError, ValueError) as error:
        _handle_failure(letter, describe_failure(error), is_final=is_bad_address(error))
    else:
        Letter.objects.filter(pk=letter.pk).delete()


def _handle_failure(letter: Letter, reason: str, *, is_final: bool) -> None:
    """Put the letter off, so that the operator has time to mend the settings, or give it up."""
    stored = Letter.objects.filter(pk=letter.pk)
    if not is_final and timezone.now() - letter.created_at < GIVE_UP_AFTER:
        wait = min(_FIRST_WAIT * 2 ** min(letter.attempts, 16), _LONGEST_WAIT)
        stored.update(due_at=timezone.now() + wait)
        logger.warning("Letter %s was not sent, and is tried again: %s", letter.pk, reason)
        return
    logger.error("Letter %s is given up: %s", letter.pk, reason)
    waiting = EmailAddress.objects.filter(email=letter.to, verified=False)
    User.objects.filter(pk__in=waiting.values("user")).update(mail_failed=True)
    stored.delete()


def confirmed_address(user: User) -> str | None:
    """The address to write to. One that is not confirmed may be a stranger's."""
    confirmed = EmailAddress.objects.filter(user=user, verified=True)
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def undelivered_addresses(user_ids: Collection[int]) -> dict[int, dict[str, str]]:
    """By user, the `id` and `address` of an unconfirmed address whose link could not be sent."""
    failed = EmailAddress.objects.filter(
        user_id__in=ids_subquery(user_ids), user__mail_failed=True, verified=False
    )
    rows = failed.values_list("user_id", "pk", "email")
    return {user: {"id": str(pk), "address": address} for user, pk, address in rows}
