"""The mail that a tournament sends, each letter in its reader's language."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from accounts.models import User
from accounts.notifications.mail import queue_mail
from tournaments.models import GONE, Reminder, Tournament


def send_reminders(tournament: Tournament) -> None:
    for address, user in _recipients(_followers(tournament)):
        with translation.override(user.language or settings.LANGUAGE_CODE):
            subject = gettext("%(name)s starts soon") % {"name": tournament.name}
            _queue(address, user, subject, "reminder", tournament)


def send_cancellations(tournament: Tournament) -> None:
    entered = tournament.entries.exclude(state__in=GONE).values("user_id")
    for address, user in _recipients(User.objects.filter(pk__in=entered)):
        with translation.override(user.language or settings.LANGUAGE_CODE):
            subject = gettext("%(name)s is cancelled") % {"name": tournament.name}
            _queue(address, user, subject, "cancelled", tournament)


def _followers(tournament: Tournament) -> QuerySet[User]:
    reminders = Reminder.objects.filter(series=tournament.series)
    return User.objects.filter(pk__in=reminders.values("user_id"))


def _recipients(users: QuerySet[User]) -> Iterator[tuple[str, User]]:
    # An address that is not confirmed may be a stranger's.
    addresses = EmailAddress.objects.filter(user__in=users.filter(is_active=True), verified=True)
    for address in addresses.select_related("user"):
        yield address.email, address.user


def _queue(address: str, user: User, subject: str, kind: str, tournament: Tournament) -> None:
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    context = {
        "name": user.name,
        "kind": kind,
        "tournament": tournament,
        "title": tournament.name,
        "when": f"{start:%Y-%m-%d %H:%M} ({tournament.time_zone})",
        "link": (settings.PUBLIC_URL or tournament.site_url) + tournament.get_absolute_url(),
    }
    queue_mail(address, f"Rävspel: {subject}", render_to_string("tournaments/letter.txt", context))
