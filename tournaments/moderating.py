"""What the moderators' decisions do to a tournament."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Refusal
from games.moderation.cases import claim_case_about
from games.moderation.log import write_entry
from games.moderation.models import Action, Entry
from games.moderation.roles import require_power_over
from tournaments.models import Heat, Repeat, Stage, Tournament
from tournaments.running.changes import edit_tournament, find_tournament
from tournaments.running.rounds import award_places
from tournaments.running.schedule import call_off


@transaction.atomic
def take_down(actor: User, tournament_id: str, reason: str) -> Entry:
    """Stop the whole series, unlist it, and give it its game's name in place of its own."""
    series = find_tournament(tournament_id).series
    first = find_tournament(series)
    require_power_over(actor, first.organiser)
    claim_case_about(actor, subject=first.organiser)
    first = find_tournament(series, lock=True)
    if is_taken_down(first):
        raise Refusal("taken_down", gettext_noop("That tournament has already been taken down."))
    details = {"series": series, "name": first.name, "private": first.private}
    dates, done = Tournament.objects.filter(series=series).order_by("starts_at"), list[str]()
    # One that starts meanwhile has scheduled another.
    while date := dates.exclude(id__in=done).first():
        done.append(date.id)
        with edit_tournament(date.id) as date:
            if date.status == Stage.SCHEDULED:
                details |= {"stopped": date.id, "repeat": date.repeat}
            date.name, date.private, date.repeat = date.rules.title, True, Repeat.ONCE
            if date.is_ahead:
                call_off(date, "")
    about = {"subject": first.organiser, "details": details}
    return write_entry(actor, Action.HIDE, reason, notify=[first.organiser], **about)


def is_taken_down(tournament: Tournament) -> bool:
    decisions = Entry.objects.filter(subject=tournament.organiser_id, undoing=None)
    return decisions.filter(details__series=tournament.series).exists()


def put_back(entry: Entry, **_: Any) -> None:
    """Undo a take-down. A date that is still to come is on again, but not one that had begun."""
    was = entry.details
    dates = Tournament.objects.filter(series=was["series"]).order_by("starts_at")
    for date_id in list(dates.values_list("id", flat=True)):
        with edit_tournament(date_id) as date:
            date.name, date.private = was["name"], was["private"]
            is_to_come = date.id == was.get("stopped") and date.starts_at > timezone.now()
            if is_to_come and not date.organiser.is_deleted:
                date.status, date.repeat = Stage.SCHEDULED, was["repeat"]
                date.next_round_at, date.ended_at = date.starts_at, None


def follow_voiding(match_id: str, **_: Any) -> None:
    """Award the places again when a match is voided, since the trophies are stored."""
    if heat := Heat.objects.filter(table=match_id).first():
        with edit_tournament(heat.tournament_id) as tournament:
            if tournament.status == Stage.FINISHED:
                award_places(tournament)
