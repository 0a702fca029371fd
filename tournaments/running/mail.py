"""The mail that a tournament sends, each letter in its reader's language."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from accounts.models import Block
from accounts.notifications.mail import queue_mail
from tournaments.models import GONE, Announcement, Reminder, Tournament


def send_reminders(tournament: Tournament) -> None:
    _send(tournament, _followers(tournament), "reminder", gettext_noop("%(name)s starts soon"))


def send_cancellations(tournament: Tournament, *, of_series: bool = False) -> None:
    readers = _entrants(tournament) | _followers(tournament)
    subject = gettext_noop("%(name)s is cancelled")
    _send(tournament, readers, "cancelled", subject, of_series=of_series)


def send_new_time(tournament: Tournament, *, of_series: bool) -> None:
    readers = _entrants(tournament) | _followers(tournament)
    subject = gettext_noop("%(name)s has a new time")
    _send(tournament, readers, "moved", subject, of_series=of_series)


def send_message(message: Announcement) -> None:
    blockers = Q(user__in=Block.objects.filter(other=message.by).values("user_id"))
    readers = _entrants(message.tournament) & ~blockers
    subject = gettext_noop("A message about %(name)s")
    _send(message.tournament, readers, "message", subject, message=message)


def send_appointment(tournament: Tournament) -> None:
    subject = gettext_noop("You are the co-organiser of %(name)s")
    _send(tournament, Q(user=tournament.co_organiser_id), "appointed", subject)


def _entrants(tournament: Tournament) -> Q:
    return Q(user__in=tournament.entries.exclude(state__in=GONE).values("user_id"))


def _followers(tournament: Tournament) -> Q:
    return Q(user__in=Reminder.objects.filter(series=tournament.series).values("user_id"))


def _send(tournament: Tournament, readers: Q, kind: str, subject: str, **more: object) -> None:
    """Write to each of the readers who has a confirmed address."""
    context = {
        "kind": kind,
        "tournament": tournament,
        "title": tournament.name,
        "link": (settings.PUBLIC_URL or tournament.site_url) + tournament.get_absolute_url(),
        **more,
    }
    confirmed = EmailAddress.objects.filter(verified=True, user__is_active=True)
    for address in confirmed.filter(readers).select_related("user"):
        with translation.override(address.user.mail_language):
            own = {"name": address.user.name, "when": tournament.written_start}
            body = render_to_string("tournaments/letter.txt", context | own)
            heading = gettext(subject) % {"name": tournament.name}
            queue_mail(address.email, f"Rävspel: {heading}", body)
