"""Reporting a club, and a moderator's taking it down. Either concerns its oldest leader."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts.models import User
from clubs.club_tournaments import call_off_tournaments
from clubs.models import Club
from clubs.queries import lock_club, no_such_club
from common.refusals import Refusal
from games.moderation.cases import claim_case_about
from games.moderation.log import write_entry
from games.moderation.models import Action, Entry, Kind, Report
from games.moderation.roles import require_power_over
from games.tables.models import is_id


def leaders_of(club: Club) -> list[User]:
    leaders = club.members.filter(is_leader=True).select_related("user")
    return [leader.user for leader in leaders if leader.user]


def as_evidence(club: Club) -> dict[str, str]:
    return {"name": club.name, "url": reverse("club-take-down", args=[club.id])}


def find_for_moderator(club_id: str) -> Club:
    """A club that is public or has been reported. Moderators are outsiders to any other."""
    if club := Club.objects.filter(id=club_id).first() if is_id(club_id) else None:
        reports = Report.objects.filter(
            kind=Kind.CLUB, evidence__club__url=as_evidence(club)["url"]
        )
        if club.is_public or reports.exists():
            return club
    raise no_such_club()


@transaction.atomic
def take_down(actor: User, club_id: str, reason: str) -> Entry:
    """Close the club to everyone, and call off its tournaments. Nothing of it is erased."""
    leaders = leaders_of(find_for_moderator(club_id))
    require_power_over(actor, leaders[0])
    claim_case_about(actor, subject=leaders[0])
    call_off_tournaments(club_id)
    if (club := lock_club(club_id)) is None or club.is_taken_down:
        raise Refusal("taken_down", gettext_noop("That club has already been taken down."))
    club.is_taken_down = True
    club.save()
    about = {"subject": leaders[0], "details": {"club": club.id, "name": club.name}}
    return write_entry(actor, Action.HIDE, reason, notify=leaders, **about)


def put_back(entry: Entry, **_: Any) -> None:
    if entry.hides_club:
        Club.objects.filter(id=entry.details["club"]).update(is_taken_down=False)
