"""Who belongs to a tournament's club. The app of clubs lies above this one, and is asked."""

from collections.abc import Collection

from accounts.models import User
from common.signals import collect
from tournaments.signals import club_heir_requested, club_link_requested, club_roles_requested


def roles_in(club: str, user_ids: Collection[int]) -> dict[int, bool]:
    """Those of these users who are members, each with whether they are a leader."""
    answers = collect(club_roles_requested, club=club, user_ids=user_ids) if club else []
    return dict(*answers)


def link_to(club: str, user: User) -> dict[str, str] | None:
    """The club's `name` and `url`, for a member."""
    return next(iter(collect(club_link_requested, club=club, user=user)), None) if club else None


def heir_of(user: User, club: str) -> User | None:
    """Who leads the club once the user has gone."""
    return next(iter(collect(club_heir_requested, club=club, user=user)), None) if club else None
