"""Deleting an account, and clearing away the guests who never came back."""

import logging
from contextlib import suppress
from datetime import timedelta

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Letter, Session, Theme, User
from accounts.names import new_anonymous_name
from accounts.personal_data import erase_all
from accounts.signals import kept_guests_requested, name_replaced
from accounts.sockets import recheck_sockets
from common.signals import collect

logger = logging.getLogger(__name__)

_GUESTS_AT_A_TIME = 200  # so that finalizing, on the same thread, never waits long


@transaction.atomic
def delete_account(user: User) -> None:
    """Erase a user's personal data.

    The row stays under an anonymous name, so that others' matches and ratings are whole.
    """
    everyone = [user, *user.former_guests()]
    # Tournaments and tables are locked before any user's row.
    for one in everyone:
        erase_all(one)
    for one in everyone:
        _make_anonymous(one)


def _make_anonymous(user: User) -> None:
    addresses = EmailAddress.objects.filter(user=user)
    Letter.objects.filter(to__in=addresses.values("email")).delete()
    addresses.delete()
    Authenticator.objects.filter(user=user).delete()
    Block.objects.filter(Q(user=user) | Q(other=user)).delete()
    Session.objects.filter(user_id=user.pk).delete()
    user.tokens.all().delete()
    user.sanctions.all().delete()

    name, now = new_anonymous_name(), timezone.now()
    blank: dict[str, object] = {
        "username": name,
        "guest_name": name if user.is_guest else "",
        "is_deleted": True,
        "is_organiser": False,
        "mail_failed": False,
        "theme": Theme.AUTO,
        "sound": True,
        "bot_matches": {},
        **dict.fromkeys(["date_joined", "seen_at"], now),
        **dict.fromkeys(
            ["email", "guest_shape", "language", "seen_language", "face", "colour"], ""
        ),
        **dict.fromkeys(["name_key", "name_shape", "last_login", "logged_in_as"], None),
        **dict.fromkeys(["is_active", "is_verified", "is_staff", "is_superuser"], False),
    }
    for field, value in blank.items():
        setattr(user, field, value)
    user.set_unusable_password()
    user.save(update_fields=[*blank, "password"])
    name_replaced.send(User, user=user)
    recheck_sockets(user.pk)


def clear_guests() -> None:
    """Delete the guests who have long been away. One that a match refers to becomes anonymous."""
    for pk in list(_absent_guests().values_list("pk", flat=True)[:_GUESTS_AT_A_TIME]):
        try:
            _clear_guest(pk)
        except Exception:
            logger.exception("Guest %s could not be cleared away", pk)


@transaction.atomic
def _clear_guest(pk: int) -> None:
    if guest := _absent_guests().filter(pk=pk).first():
        delete_account(guest)
        with suppress(ProtectedError):
            guest.delete()


def _absent_guests() -> QuerySet[User]:
    since = timezone.now() - timedelta(days=settings.GUEST_DAYS)
    absent = User.objects.filter(is_guest=True, is_deleted=False, seen_at__lt=since)
    return absent.filter(*(~kept for kept in collect(kept_guests_requested)))
