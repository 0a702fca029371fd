"""The mail that gathers what waits for a person, at most once a day."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import ngettext

from accounts.models import Notification, NotificationSettings, User
from accounts.notifications.choosing import after_quiet_hours
from accounts.notifications.mail import confirmed_address, queue_mail
from accounts.notifications.notifying import still_true
from common.database import OUTAGE_ERRORS

logger = logging.getLogger(__name__)

INTERVAL = timedelta(days=1)
_AT_A_TIME = 100
# The salt is data: change it, and the links in the digests that have been sent stop working.
_SALT = "accounts.unsubscribe"


def next_digest_at() -> datetime | None:
    if not settings.MAIL_URL:
        return None
    waiting = Notification.objects.filter(mail_at__isnull=False).order_by("mail_at")
    return waiting.values_list("mail_at", flat=True).first()


def send_due_digests() -> None:
    due = Notification.objects.filter(mail_at__lte=timezone.now()).order_by("mail_at")
    for user in User.objects.filter(pk__in=list(due.values_list("user", flat=True)[:_AT_A_TIME])):
        try:
            _send_digest(user)
        except OUTAGE_ERRORS:
            raise
        except Exception:
            logger.exception("The digest of user %s is put off after an error", user.pk)
            due.filter(user=user).update(mail_at=timezone.now() + INTERVAL)


@transaction.atomic
def _send_digest(user: User) -> None:
    chosen, _ = NotificationSettings.objects.select_for_update().get_or_create(user=user)
    waiting, now = user.notifications.filter(mail_at__isnull=False), timezone.now()
    earliest = chosen.mailed_at + INTERVAL * settings.TIME_SCALE if chosen.mailed_at else now
    if (allowed_at := after_quiet_hours(chosen, max(now, earliest))) > now:
        waiting.update(mail_at=allowed_at)
        return
    gathered = list(waiting.order_by("pk"))
    waiting.filter(pk__in=[one.pk for one in gathered]).update(mail_at=None)
    true = still_true([one for one in gathered if one.kind not in chosen.not_mailed])
    latest = {one.url: one for one in gathered if one.pk in true}
    site = settings.PUBLIC_URL or chosen.site_url
    if latest and site and (address := confirmed_address(user)):
        with translation.override(user.mail_language):
            _write(user, address, site, list(latest.values()))
        chosen.mailed_at = now
        chosen.save(update_fields=["mailed_at"])


def _write(user: User, address: str, site: str, news: list[Notification]) -> None:
    link = site + reverse("unsubscribe", args=[unsubscribe_key(user)])
    several = ngettext("%(count)d thing waits for you", "%(count)d things wait for you", len(news))
    subject = several % {"count": len(news)} if len(news) > 1 else " ".join(news[0].title.split())
    context = {"name": user.name, "site": site, "news": news, "unsubscribe": link}
    headers = {
        "List-Unsubscribe": f"<{link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    body = render_to_string("accounts/digest.txt", context)
    queue_mail(address, f"Rävspel: {subject}", body, headers)


def unsubscribe_key(user: User) -> str:
    return Signer(salt=_SALT, sep=".").sign(str(user.pk))


def reader_of(key: str) -> User | None:
    """The user whose link to unsubscribe has this key."""
    try:
        pk = Signer(salt=_SALT, sep=".").unsign(key)
    except BadSignature:
        return None
    return User.objects.filter(pk=pk, is_deleted=False).first()


def remember_site(request: HttpRequest, user: User) -> None:
    """Keep the address that the user reaches the site by, on a site that has none of its own."""
    if settings.MAIL_URL and not settings.PUBLIC_URL:
        site = request.build_absolute_uri("/").removesuffix("/")
        NotificationSettings.objects.update_or_create(user=user, defaults={"site_url": site})
