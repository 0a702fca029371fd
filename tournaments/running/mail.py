"""The mail that a tournament sends, each letter in its reader's language."""

from typing import Any
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from accounts.notifications.mail import queue_mail
from tournaments.models import GONE, Reminder, Tournament


def send_reminders(tournament: Tournament) -> None:
    followers = Reminder.objects.filter(series=tournament.series)
    _send(tournament, followers, "reminder", gettext_noop("%(name)s starts soon"))


def send_cancellations(tournament: Tournament) -> None:
    entries = tournament.entries.exclude(state__in=GONE)
    _send(tournament, entries, "cancelled", gettext_noop("%(name)s is cancelled"))


def _send(tournament: Tournament, rows: QuerySet[Any], kind: str, subject: str) -> None:
    """Write to the user of each row, if they have a confirmed address."""
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    context = {
        "kind": kind,
        "tournament": tournament,
        "title": tournament.name,
        "when": f"{start:%Y-%m-%d %H:%M} ({tournament.time_zone})",
        "link": (settings.PUBLIC_URL or tournament.site_url) + tournament.get_absolute_url(),
    }
    confirmed = EmailAddress.objects.filter(verified=True, user__is_active=True)
    for address in confirmed.filter(user__in=rows.values("user_id")).select_related("user"):
        with translation.override(address.user.language or settings.LANGUAGE_CODE):
            body = render_to_string("tournaments/letter.txt", context | {"name": address.user.name})
            heading = gettext(subject) % {"name": tournament.name}
            queue_mail(address.email, f"Rävspel: {heading}", body)
