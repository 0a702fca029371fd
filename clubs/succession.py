"""Seeing to it that a club has a leader who can act."""

from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Bar, User
from accounts.sanctions import in_force
from clubs.club_tournaments import call_off_tournaments
from clubs.models import Club, Member
from clubs.queries import edit_club
from common.refusals import Refusal

LONG_ABSENCE = timedelta(days=30)


def require_another_leader(member: Member) -> None:
    if member.is_leader and not _able(member.club).filter(is_leader=True).exclude(pk=member.pk):
        message = gettext_noop("A club must have a leader. Make another member one first.")
        raise Refusal("last_leader", message)


def may_take_over(member: Member) -> bool:
    """If no leader can act, any account may lead, and any guest if the club has no account."""
    able = _able(member.club)
    if member.is_leader or able.filter(is_leader=True).exists():
        return False
    return (able.filter(user__is_guest=False) or able).contains(member)


def take_over(club_id: str, user: User) -> None:
    """Become a leader of a club whose leaders cannot act. They stay leaders."""
    with edit_club(club_id, user) as member:
        if not (member.is_leader or may_take_over(member)):
            raise Refusal("has_leader", gettext_noop("You cannot take over this club."))
        member.is_leader, member.link_digest = True, ""
        member.save()


def heir_of(club: str, user: User, **_: Any) -> User | None:
    """Who leads once the user has gone: a leader, or else the oldest account or guest."""
    others = Member.objects.filter(club=club, has_left=False, user__isnull=False).exclude(user=user)
    heir = others.order_by(_is_shut_out(), "-is_leader", "user__is_guest", "pk").first()
    return heir.user if heir else None


def see_to_a_leader(club: Club, gone: User) -> None:
    """Make the heir a leader of the locked club. With none, the club ends."""
    if heir := heir_of(club.id, gone):
        club.members.filter(user=heir).update(is_leader=True, link_digest="")
    else:
        call_off_tournaments(club.id)
        club.delete()


def _able(club: Club) -> QuerySet[Member]:
    """The members with a device, less those long shut out and the guests who are long gone."""
    is_lost = Q(user__is_guest=True, user__seen_at__lt=timezone.now() - LONG_ABSENCE)
    return club.members.filter(~_is_shut_out(), ~is_lost, has_left=False, user__isnull=False)


def _is_shut_out() -> Exists:
    lasts = Q(until=None) | Q(until__gt=timezone.now() + LONG_ABSENCE)
    return Exists(in_force(Bar.SITE).filter(lasts, user=OuterRef("user")))
