"""Notifications as personal data: downloading, handing over and erasing them."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Notification, NotificationSettings, Push, Session, Subscription, User

KEPT = timedelta(days=14)
_GUESTS_CHOICES = ("not_pushed", "quiet_from", "quiet_until", "time_zone")
_CHOICES = (*_GUESTS_CHOICES, "not_mailed")


def retention_note() -> str:
    return gettext(
        "A notification is kept for %(days)d days. If you turn notifications on, they pass, "
        "encrypted, through the push service of your browser's maker."
    ) % {"days": KEPT.days}


def export(user: User) -> dict[str, Any]:
    """A device is named by its push service, since its full address lets others send to it."""
    told = user.notifications.order_by("pk")
    return {
        "settings": NotificationSettings.objects.filter(user=user).values(*_CHOICES).first(),
        "devices": [
            {"push_service": urlsplit(one.endpoint).hostname, "since": one.created_at}
            for one in user.subscriptions.order_by("pk")
        ],
        "recent": list(told.values("kind", "title", "body", "url", "created_at")),
    }


def erase(user: User) -> None:
    Notification.objects.filter(Q(user=user) | Q(actor=user)).delete()
    NotificationSettings.objects.filter(user=user).delete()
    user.subscriptions.all().delete()


def hand_over(guest: User, account: User) -> None:
    """Move a guest's notifications, and its choices if the account has made none."""
    guest.notifications.exclude(key__in=account.notifications.values("key")).update(user=account)
    Notification.objects.filter(actor=guest).update(actor=account)
    if chosen := NotificationSettings.objects.filter(user=guest).values(*_GUESTS_CHOICES).first():
        NotificationSettings.objects.get_or_create(user=account)
        # Every saved form has a time zone.
        NotificationSettings.objects.filter(user=account, time_zone="").update(**chosen)
    erase(guest)


def erase_old() -> None:
    """Erase the texts that are sent, old notifications, and ended sessions' subscriptions."""
    unsent = Exists(Push.objects.filter(notification=OuterRef("pk")))
    sent = Notification.objects.filter(~unsent, push_at=None, mail_at=None)
    sent.exclude(title="").update(title="", body="")  # they name other players
    Notification.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
    session = Session.objects.filter(pk=OuterRef("session_id"), expire_date__gt=timezone.now())
    Subscription.objects.filter(~Exists(session), token=None).delete()
