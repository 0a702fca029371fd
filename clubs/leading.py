"""What a club's leaders do: making it, its links, its members and its end."""

import hashlib
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Bar, User
from accounts.names import clean_name
from accounts.sanctions import require_unbarred
from clubs.club_tables import live_tables
from clubs.club_tournaments import call_off_tournaments
from clubs.models import CLUB_NAME_LENGTH, Club, Member, new_link_key
from clubs.queries import edit_club, find_membership, left_no_trace, memberships_of
from clubs.succession import require_another_leader
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, InvalidInput, NotFound, Refusal
from common.spelling import is_same_spelling
from games.lobby.invitations import withdraw_invitations
from tournaments.creating import clean_text
from tournaments.personal_data import leave_tournaments_of
from tournaments.real_cards import withdraw_member

MOST_MEMBERS = 1000
MOST_CLUBS = 30  # that one user is a member of
LINK_LASTS = timedelta(days=7)


@transaction.atomic
def create_club(user: User, name: str) -> Member:
    """Make a club, and return its leader."""
    if not (user.is_account and user.is_verified):
        message = gettext_noop("Making a club takes an account with a confirmed e-mail address.")
        raise Forbidden("not_verified", message)
    name = _clean_club_name(user, name)
    check_rate_limit("tables", user.pk)
    require_room_for_another_club(user)
    return Club.objects.create(name=name).members.create(user=user, is_leader=True)


def rename_club(club_id: str, user: User, name: str) -> None:
    with edit_club(club_id, user, as_leader=True) as leader:
        if name != leader.club.name:
            leader.club.name = _clean_club_name(user, name)
            leader.club.save(update_fields=["name"])


def set_public(club_id: str, user: User, *, is_public: bool) -> None:
    with edit_club(club_id, user, as_leader=True) as leader:
        if is_public:
            require_unbarred(user.pk, Bar.CHAT)
        leader.club.is_public = is_public
        leader.club.save(update_fields=["is_public"])


def renew_invite(club_id: str, user: User) -> None:
    with edit_club(club_id, user, as_leader=True) as leader:
        leader.club.invite = new_link_key()
        leader.club.save(update_fields=["invite"])


@transaction.atomic
def delete_club(club_id: str, user: User) -> None:
    call_off_tournaments(find_membership(club_id, user, as_leader=True).club_id)
    with edit_club(club_id, user, as_leader=True) as leader:
        leader.club.delete()


def add_member(club_id: str, user: User, name: str) -> Member:
    """Add someone who has no device."""
    with edit_club(club_id, user, as_leader=True) as leader:
        name = _clean_member_name(user, name, leader.club.members.all())
        require_room_for_another_member(leader.club)
        return leader.club.members.create(given_name=name)


def rename_member(club_id: str, user: User, member_id: int, name: str) -> None:
    """Rename someone who has no device."""
    with edit_club(club_id, user, as_leader=True) as leader:
        member = _find_member(leader.club, member_id)
        if member.user:
            raise Refusal(
                "has_device", gettext_noop("A member who has a device chooses their own name.")
            )
        member.given_name = _clean_member_name(
            user, name, leader.club.members.exclude(pk=member.pk)
        )
        member.save()


def set_leader(club_id: str, user: User, member_id: int, *, is_leader: bool) -> None:
    with edit_club(club_id, user, as_leader=True) as leader:
        member = _find_member(leader.club, member_id)
        if not is_leader:
            require_another_leader(member)
        elif member.user is None:
            raise Refusal("no_device", gettext_noop("A leader needs a device of their own."))
        member.is_leader, member.link_digest = is_leader, ""
        member.save()


def remove_member(club_id: str, user: User, member_id: int) -> None:
    with edit_club(club_id, user, as_leader=True) as leader:
        member = _find_member(leader.club, member_id)
        require_another_leader(member)
        end_membership(member)
    if member.user:
        leave_tournaments_of(club_id, member.user)
    else:
        withdraw_member(member.pk)


def make_member_link(club_id: str, user: User, member_id: int) -> tuple[Member, str]:
    """Make the key of a link that gives a member's place to the device that opens it, once."""
    with edit_club(club_id, user, as_leader=True) as leader:
        member, key = _find_member(leader.club, member_id), new_link_key()
        if not member.can_be_handed_over:
            message = gettext_noop("An account or a leader cannot be moved to another device.")
            raise Refusal("not_movable", message)
        member.link_digest, member.link_expires_at = digest_of(key), timezone.now() + LINK_LASTS
        member.save()
    return member, key


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def end_membership(member: Member) -> None:
    """The row stays even with no result, since a pad may have one that waits for the network."""
    if member.user and member.user.is_guest:
        member.given_name = member.name
    if member.user:
        withdraw_invitations(live_tables(member.club), member.user)
    member.has_left, member.is_leader, member.link_digest = True, False, ""
    member.save()
    if member.club.members.filter(has_left=True).count() > MOST_MEMBERS:
        unneeded = member.club.members.filter(left_no_trace()).exclude(pk=member.pk).order_by("-pk")
        Member.objects.filter(pk__in=unneeded.values("pk")[MOST_MEMBERS:]).delete()


def require_room_for_another_club(user: User) -> None:
    if memberships_of(user).count() >= MOST_CLUBS:
        message = gettext("One can be in at most %(most)d clubs. Leave one first.")
        raise Refusal("too_many_clubs", message % {"most": MOST_CLUBS})


def require_room_for_another_member(club: Club) -> None:
    if club.members.filter(has_left=False).count() >= MOST_MEMBERS:
        message = gettext("The club is full. It can have at most %(most)d members.")
        raise Refusal("club_full", message % {"most": MOST_MEMBERS})


def _clean_club_name(user: User, name: str) -> str:
    require_unbarred(user.pk, Bar.CHAT)
    return clean_text(name, "name", CLUB_NAME_LENGTH)


def _clean_member_name(user: User, name: str, others: QuerySet[Member]) -> str:
    require_unbarred(user.pk, Bar.CHAT)
    try:
        name = clean_name(name)
    except ValidationError as fault:
        raise InvalidInput("bad_name", fault.messages[0], "name") from None
    present = others.filter(has_left=False).select_related("user")
    if any(is_same_spelling(name, member.name) for member in present):
        raise InvalidInput("name_taken", gettext_noop("A member has that name."), "name")
    return name


def _find_member(club: Club, member_id: int) -> Member:
    if (member := club.members.filter(pk=member_id, has_left=False).first()) is None:
        raise NotFound("no_such_member", gettext_noop("The club has no such member."))
    return member
