"""Sending mail. A letter waits in the database until the mail server has taken it."""

import json
import logging
import smtplib
from collections.abc import Collection
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from celery import current_app
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts.models import Letter, User
from common.database import ids_subquery
from common.encryption import decrypt, encrypt

logger = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=1)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=2), timedelta(minutes=15)
# Longer than one sending can take. If its worker dies, another sends the letter after this.
_CLAIM = timedelta(minutes=5)


def queue_mail(to: str, subject: str, body: str) -> None:
    """Store a letter, and have a worker send it. It does nothing on a site with no mail."""
    if settings.MAIL_URL:
        # A letter may hold a link that sets a password.
        Letter.objects.create(to=to, sealed=encrypt(json.dumps([subject, body])))
        transaction.on_commit(_enqueue_sending)


def _enqueue_sending() -> None:
    try:
        current_app.send_task("accounts.send_mail")
    except OperationalError as error:
        logger.warning("A letter waits for the next sweep: %r", error)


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
    stored = Letter.objects.filter(pk=letter.pk)
    try:
        _send(letter)
    except (OSError, ValueError) as error:
        # An SMTP error can quote the address, which does not belong in a log.
        reason = f"{type(error).__name__} {getattr(error, 'smtp_code', error.args[:1])}"
        if isinstance(error, smtplib.SMTPRecipientsRefused):
            reason = "the address was refused"
        if not _is_final(error) and timezone.now() - letter.created_at < GIVE_UP_AFTER:
            wait = min(_FIRST_WAIT * 2 ** min(letter.attempts, 16), _LONGEST_WAIT)
            stored.update(due_at=timezone.now() + wait)
            logger.warning("Letter %s was not sent, and is tried again: %s", letter.pk, reason)
            return
        logger.error("Letter %s is given up: %s", letter.pk, reason)
        waiting = EmailAddress.objects.filter(email=letter.to, verified=False)
        User.objects.filter(pk__in=waiting.values("user")).update(mail_failed=True)
    stored.delete()


def _send(letter: Letter) -> None:
    if (text := decrypt(letter.sealed)) is None:
        raise ValueError("the secret key has changed")
    subject, body = json.loads(text)
    server = get_connection("django.core.mail.backends.smtp.EmailBackend", **settings.MAIL_SERVER)
    EmailMessage(subject, body, to=[letter.to], connection=server).send()


def _is_final(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return not isinstance(error, OSError)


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
