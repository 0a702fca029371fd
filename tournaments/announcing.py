"""Telling a tournament's entrants something: a message from its organiser, or a new time."""

from datetime import timedelta
from math import ceil

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Bar, User
from accounts.sanctions import require_unbarred
from common.refusals import Forbidden, InvalidInput, RateLimited
from tournaments.creating import clean_lines
from tournaments.models import MESSAGE_LENGTH, Announcement, State, Tournament
from tournaments.moderating import is_taken_down, log_if_staff, require_not_taken_down
from tournaments.organising import as_organiser, may_run
from tournaments.running import mail

MESSAGES_AN_HOUR, MOVES_AN_HOUR = 5, 10
_HOUR = timedelta(hours=1)
_SENT_TWICE = timedelta(minutes=1)


def message_entrants(tournament_id: str, user: User, text: str) -> Tournament:
    """Send a message to all entrants. The same text again within a minute is sent once."""
    with as_organiser(tournament_id, user) as tournament:
        require_unbarred(user.pk, Bar.CHAT)
        require_not_taken_down(tournament)
        if not (text := clean_lines(text, "text", MESSAGE_LENGTH)):
            raise InvalidInput("bad_text", gettext("Write a message."), "text")
        recent = tournament.announcements.filter(made_at__gt=timezone.now() - _SENT_TWICE)
        if not recent.filter(text=text).exists():
            _require_below(tournament.announcements.filter(is_move=False), MESSAGES_AN_HOUR)
            mail.send_message(tournament.announcements.create(by=user, text=text))
            log_if_staff(user, tournament, gettext_noop("Wrote to the entrants."))
    return tournament


def announce_move(tournament: Tournament, user: User, *, of_series: bool) -> None:
    """Tell the entrants and followers of a locked tournament its new start."""
    _require_below(tournament.announcements.filter(is_move=True), MOVES_AN_HOUR)
    tournament.announcements.create(by=user, is_move=True)
    mail.send_new_time(tournament, of_series=of_series)


def may_read_messages(tournament: Tournament, user: User) -> bool:
    own = tournament.entries.filter(user=user).exclude(state=State.REMOVED)
    return own.exists() or may_run(tournament, user)


def messages_for(tournament: Tournament, user: User) -> list[Announcement]:
    """The messages that an entrant or organiser may read, the latest first."""
    if not may_read_messages(tournament, user):
        raise Forbidden("not_entered", gettext_noop("Only those who have entered can read that."))
    sent = tournament.announcements.filter(is_move=False).select_related("by").order_by("-pk")
    messages = list(sent.exclude(by__in=user.blocks.values("other_id")))
    return [] if messages and is_taken_down(tournament) else messages


def _require_below(sent: QuerySet[Announcement], most: int) -> None:
    now = timezone.now()
    recent = list(sent.filter(made_at__gt=now - _HOUR).order_by("-made_at")[:most])
    if len(recent) == most:
        wait = ceil((recent[-1].made_at + _HOUR - now).total_seconds())
        message = gettext(
            "The entrants have had many notices this hour. Try again in %(wait)d min."
        )
        raise RateLimited("throttled", message % {"wait": ceil(wait / 60)}, wait)
