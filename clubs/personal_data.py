"""A person's memberships: the download, their deletion, and a guest's log-in."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext

from accounts.models import User
from clubs import leading
from clubs.joining import give_member, have_met, is_blocked_from
from clubs.leading import end_membership
from clubs.models import POINT, Member
from clubs.queries import left_no_trace, lock_club, memberships_of
from clubs.succession import see_to_a_leader
from games.engine.game import Json
from tournaments.personal_data import leave_tournaments_of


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
        for member in user.memberships.exclude(left_no_trace()).select_related("club")
    ]


def erase_from_clubs(user: User) -> None:
    for member in _locked_memberships(user):
        end_membership(member)
        member.club.members.filter(left_no_trace(), user=user).delete()
        see_to_a_leader(member.club, user)


def drop_kept_names(user: User, **_: Any) -> None:
    """Let a deletion, or a moderator's renaming of a guest, reach the name that they left under."""
    if user.is_deleted or user.is_guest:
        user.memberships.exclude(given_name="").update(given_name="")


def hand_over_memberships(guest: User, account: User) -> None:
    for member in _locked_memberships(guest):
        own = member.club.members.filter(user=account).first()
        is_new = not member.has_left and (own is None or own.has_left)
        if is_new and not _may_stay(member, account):
            end_membership(member)
            transaction.on_commit(partial(leave_tournaments_of, member.club_id, account))
        if own and have_met(own, member):
            # Two players of one match cannot become one, so the guest's results stay its own.
            own.is_leader |= member.is_leader
            own.has_left &= member.has_left
            own.given_name = own.given_name if own.has_left else ""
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


def _may_stay(member: Member, account: User) -> bool:
    """Whether the account could have joined. A club's only leader stays in any case."""
    if member.is_leader and member.club.members.filter(is_leader=True).count() == 1:
        return True
    has_room = memberships_of(account).count() < leading.MOST_CLUBS
    return has_room and not is_blocked_from(member.club, account)
