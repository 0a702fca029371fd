"""Finding a club for one of its members. To anyone else it does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.names import translated_name
from accounts.sanctions import require_unbarred
from clubs.models import Club, Member, Result, Score
from common.refusals import Forbidden, NotFound
from games.engine.game import Json
from games.tables.models import is_id
from games.tables.store.queries import number_duplicates


def memberships_of(user: User) -> QuerySet[Member]:
    present = Member.objects.filter(user=user, has_left=False, club__is_taken_down=False)
    return present.select_related("club")


def find_membership(club_id: str, user: User | None, *, as_leader: bool = False) -> Member:
    if user is None or not is_id(club_id):
        raise no_such_club()
    if (member := memberships_of(user).filter(club_id=club_id).first()) is None:
        raise no_such_club()
    if as_leader and not member.is_leader:
        raise Forbidden("not_leader", gettext_noop("Only the club's leaders can do that."))
    return member


def find_shown_club(club_id: str, user: User | None) -> Club:
    """A club whose tables the user may see: a public one, or one of their own."""
    public = Club.objects.filter(is_public=True, is_taken_down=False)
    found = public.filter(id=club_id).first() if is_id(club_id) else None
    return found or find_membership(club_id, user).club


def link_to(club: str, user: User, **_: Any) -> dict[str, str] | None:
    """A club's name and address, if the user is a member."""
    member = memberships_of(user).filter(club=club).first()
    return {"name": member.club.name, "url": member.club.get_absolute_url()} if member else None


def left_no_trace() -> Q:
    """Filter for former members whom no result names."""
    member, results = OuterRef("pk"), Result.objects.filter(club=OuterRef("club"))
    is_named = Exists(results.filter(Q(author=member) | Q(corrector=member)))
    return Q(~Exists(Score.objects.filter(member=member)), ~is_named, has_left=True)


def no_such_club() -> NotFound:
    message = gettext_noop("You are in no such club. Ask one of its leaders for an invitation.")
    return NotFound("no_such_club", message)


@contextmanager
def edit_club(club_id: str, user: User, *, as_leader: bool = False) -> Iterator[Member]:
    """Lock the club for the block, and yield the user's membership as it is then."""
    require_unbarred(user.pk)
    with transaction.atomic():
        lock_club(find_membership(club_id, user).club_id)
        yield find_membership(club_id, user, as_leader=as_leader)


def lock_club(club_id: str) -> Club | None:
    return Club.objects.select_for_update(no_key=True).filter(id=club_id).first()


def members_of(club: Club) -> dict[int, Member]:
    """Everyone who is or has been a member, by id, oldest first."""
    return {member.pk: member for member in club.members.select_related("user")}


def names_of(members: dict[int, Member]) -> dict[int, str]:
    """The members' names, told apart. Of two with one name, one who has left gets the number."""
    in_turn = sorted(members.values(), key=lambda member: member.has_left)
    names = number_duplicates(translated_name(member.name) for member in in_turn)
    return {member.pk: name for member, name in zip(in_turn, names, strict=True)}


def describe_club(club: Club) -> Json:
    """A club and its present members, for the API and the score pad."""
    members = members_of(club)
    listed = [
        {"member": pk, "name": name, "leader": members[pk].is_leader}
        for pk, name in names_of(members).items()
        if not members[pk].has_left
    ]
    return {"id": club.id, "name": club.name, "members": listed}
