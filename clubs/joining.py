"""Joining a club by its invitation, taking over a member by a link, and leaving."""

from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Block, User
from accounts.sanctions import require_unbarred
from accounts.switches import require_welcome
from clubs import leading
from clubs.club_tables import hand_over_club_invitations, hand_over_club_seats
from clubs.models import Club, Member
from clubs.queries import edit_club, lock_club
from clubs.seasons import recount
from clubs.succession import require_another_leader
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, NotFound, Refusal
from games.tables.models import is_id
from tournaments.personal_data import hand_over_entries, leave_tournaments_of
from tournaments.real_cards import hand_over_member


def find_invitation(invite: str) -> Club:
    club = (
        Club.objects.filter(invite=invite, is_taken_down=False).first() if is_id(invite) else None
    )
    if club is None:
        raise _no_such_link()
    return club


@transaction.atomic
def join_club(club_id: str, user: User, invite: str) -> Member:
    """It is no error to be a member already. One who comes back gets their results again."""
    check_rate_limit("joins", user.pk)
    club = lock_club(club_id) if is_id(club_id) else None
    if club is None or club.is_taken_down or club.invite != invite.strip().lower():
        raise Forbidden("wrong_invite", gettext_noop("That is not the club's invitation."))
    member = club.members.filter(user=user).first() or Member(club=club, user=user, has_left=True)
    if member.has_left:
        _require_welcome(club, user)
        leading.require_room_for_another_member(club)
        leading.require_room_for_another_club(user)
        member.has_left, member.given_name = False, ""
        member.save()
    return member


def leave_club(club_id: str, user: User) -> None:
    with edit_club(club_id, user) as member:
        require_another_leader(member)
        leading.end_membership(member)
    leave_tournaments_of(club_id, user)


def find_member_link(key: str) -> Member:
    waiting = Member.objects.filter(link_expires_at__gt=timezone.now(), club__is_taken_down=False)
    member = waiting.filter(link_digest=leading.digest_of(key)).first()
    # Its guest may have signed up since the link was made.
    if member is None or not member.can_be_handed_over:
        raise _no_such_link()
    return member


@transaction.atomic
def claim_member(key: str, user: User) -> Member:
    """Give the user the link's member, with its results, entries and seats, beside their own."""
    member = find_member_link(key)
    if member.user and member.user != user:
        # Tournaments and tables are locked before the club. A refusal below undoes this.
        hand_over_entries(member.user, user, club=member.club_id)
        hand_over_club_seats(member.club, member.user, user)
    lock_club(member.club_id)
    member = find_member_link(key)
    _require_welcome(member.club, user)
    own = member.club.members.filter(user=user).exclude(pk=member.pk).first()
    if member.user != user and (own is None or own.has_left):
        leading.require_room_for_another_club(user)
    if own and have_met(own, member):
        message = gettext_noop("You have played against this member, so you cannot be them.")
        raise Refusal("played_together", message)
    if member.user and member.user != user:
        hand_over_club_invitations(member.club, member.user, user)
    member.link_digest = ""
    return give_member(member, user, own)


def have_met(one: Member, other: Member) -> bool:
    return one.scores.filter(result__scores__member=other).exists()


def give_member(member: Member, user: User, own: Member | None) -> Member:
    """Make a member the user's, as one with the member `own` if they have one. Lock the club."""
    if member.user is None:
        # After the commit, since a tournament is locked before its club.
        transaction.on_commit(partial(hand_over_member, member.pk, user, (own or member).pk))
    if own is None:
        member.user, member.given_name = user, member.given_name if member.has_left else ""
        member.save()
        return member
    member.scores.update(member=own)
    member.club.results.filter(author=member).update(author=own)
    member.club.results.filter(corrector=member).update(corrector=own)
    own.is_leader |= member.is_leader
    own.has_left &= member.has_left
    own.given_name = own.given_name if own.has_left else ""
    own.save()
    member.delete()
    for season in own.club.seasons.all():
        recount(season, [own.pk])
    return own


def is_blocked_from(club: Club, user: User) -> bool:
    leaders = club.members.filter(is_leader=True).values("user")
    return Block.objects.filter(user__in=leaders, other=user).exists()


def _require_welcome(club: Club, user: User) -> None:
    require_unbarred(user.pk)
    require_welcome(user)
    if is_blocked_from(club, user):
        raise Forbidden("not_welcome", gettext_noop("You cannot join this club."))


def _no_such_link() -> NotFound:
    return NotFound("no_such_link", gettext_noop("Ask one of the club's leaders for a new link."))
