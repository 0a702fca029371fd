"""A person's memberships: the download, their deletion, and a guest's log-in."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext

from accounts.models import User
from clubs.joining import give_member, have_met
from clubs.leading import end_membership
from clubs.models import POINT, Club, Member
from clubs.queries import lock_club
from games.engine.game import Json


def export_clubs(user: User) -> list[Json]:
    return [
        {
            "club": member.club.name,
            "joined": member.joined_at,
            "leader": member.is_leader,
            "left": member.has_left,
            "results": [
                score | {"points": score["points"] / POINT}
                for score in member.scores.order_by("result").values(
                    "total", "place", "points", game=F("result__game"), on=F("result__played_on")
                )
            ],
        }
        for member in user.memberships.select_related("club")
    ]


def erase_from_clubs(user: User) -> None:
    for member in _locked_memberships(user):
        club = member.club
        end_membership(member)
        _see_to_a_leader(club)


def hand_over_memberships(guest: User, account: User) -> None:
    for member in _locked_memberships(guest):
        own = member.club.members.filter(user=account).first()
        if own and have_met(own, member):
            # Two players of one match cannot become one, so the guest's results stay its own.
            own.is_leader |= member.is_leader
            own.has_left &= member.has_left
            own.save()
            end_membership(member)
        else:
            member.link_digest = ""
            give_member(member, account, own)


def describe_keeping() -> str:
    return gettext(
        "A club's results, and the guests who are its members, are kept until a leader deletes it."
    )


def members_to_keep(**_: Any) -> Q:
    return Q(pk__in=Member.objects.filter(has_left=False, user__isnull=False).values("user"))


def _locked_memberships(user: User) -> Iterator[Member]:
    for club_id in list(user.memberships.order_by("club").values_list("club", flat=True)):
        lock_club(club_id)
        yield from user.memberships.filter(club=club_id)


def _see_to_a_leader(club: Club) -> None:
    """With no leader left, the oldest account leads, or else the oldest guest, or the club ends."""
    able = club.members.filter(has_left=False, user__isnull=False)
    if heir := able.order_by("-is_leader", "user__is_guest", "pk").first():
        able.filter(pk=heir.pk).update(is_leader=True)
    else:
        club.delete()
