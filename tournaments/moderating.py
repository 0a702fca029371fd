"""What the moderators' decisions do to a tournament, and what a tournament writes in their log."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Refusal
from games.moderation.cases import claim_case_about
from games.moderation.evidence import record_name
from games.moderation.log import write_entry
from games.moderation.models import Action, Entry
from games.moderation.roles import is_staff, require_power_over
from tournaments.models import Heat, Repeat, Stage, Tournament
from tournaments.running.changes import edit_tournament, find_tournament, lock_series
from tournaments.running.rounds import award_places
from tournaments.running.schedule import call_off
from tournaments.signals import heat_scored

# What a take-down takes from each date. The log cannot be erased, so the date keeps the texts.
_LOGGED, _TEXTS = ("name", "private"), ("description", "series_terms")


@transaction.atomic
def take_down(actor: User, tournament_id: str, reason: str) -> Entry:
    """Stop the whole series, unlist it, and give it its game's name in place of its own."""
    series = find_tournament(tournament_id).series
    first = find_tournament(series)
    require_power_over(actor, first.organiser)
    claim_case_about(actor, subject=first.organiser)
    dates = lock_series(series)
    require_not_taken_down(first)
    named = find_tournament(tournament_id)
    details: dict[str, Any] = {"series": series, "name": named.name, "private": named.private}
    details["dates"] = {date.id: {name: getattr(date, name) for name in _LOGGED} for date in dates}
    for found in dates:
        with edit_tournament(found.id) as date:
            if date.status == Stage.SCHEDULED:
                details |= {"stopped": date.id, "repeat": date.repeat}
            date.name, date.private, date.repeat = date.rules.title, True, Repeat.ONCE
            date.taken_texts = {name: getattr(date, name) for name in _TEXTS}
            date.description, date.series_terms = "", {}
            if date.is_ahead:
                call_off(date, "")
    about = {"subject": first.organiser, "details": details}
    return write_entry(actor, Action.HIDE, reason, notify=[first.organiser], **about)


def is_taken_down(tournament: Tournament) -> bool:
    # A club's series may have changed organisers.
    organisers = Tournament.objects.filter(series=tournament.series).values("organiser")
    decisions = Entry.objects.filter(subject__in=organisers, undoing=None)
    return decisions.filter(details__series=tournament.series).exists()


def require_not_taken_down(tournament: Tournament) -> None:
    if is_taken_down(tournament):
        raise Refusal("taken_down", gettext_noop("That tournament has already been taken down."))


def log_if_staff(
    user: User, tournament: Tournament, deed: str, *, player: User | None = None, text: str = ""
) -> None:
    """Log what one of the staff did at the desk. `deed` is translated where it is shown.

    `text` outlasts its writer's account, so it must be nothing that a deletion is to erase.
    """
    if is_staff(user):
        details = {"desk": tournament.id, "tournament": tournament.name, "text": text}
        old_name = record_name(player) if player else None
        write_entry(user, Action.DESK, deed, details=details, old_name=old_name)


def put_back(entry: Entry, **_: Any) -> None:
    """Undo a take-down. A date that is still to come is on again, but not one that had begun."""
    if not entry.hides_tournament:
        return
    was = entry.details
    for found in lock_series(was["series"]):
        with edit_tournament(found.id) as date:
            date.name, date.private = was["name"], was["private"]
            for name, value in (was.get("dates", {}).get(date.id, {}) | date.taken_texts).items():
                setattr(date, name, value)
            date.taken_texts = {}
            is_to_come = date.id == was.get("stopped") and date.starts_at > timezone.now()
            if is_to_come and not date.organiser.is_deleted:
                date.status, date.repeat = Stage.SCHEDULED, was["repeat"]
                date.next_round_at, date.ended_at = date.starts_at, None


def follow_voiding(match_id: str, **_: Any) -> None:
    """Count a voided or restored match's table again, since trophies and seasons are stored."""
    if heat := Heat.objects.filter(table=match_id).first():
        with edit_tournament(heat.tournament_id) as tournament:
            heat.refresh_from_db()
            heat_scored.send(Heat, tournament=tournament, heat=heat)
            if tournament.status == Stage.FINISHED:
                award_places(tournament)
