"""Who belongs to a tournament's club. The app of clubs lies above this one, and is asked."""

from collections.abc import Collection

from common.signals import collect
from tournaments.signals import club_roles_requested


def roles_in(club: str, user_ids: Collection[int]) -> dict[int, bool]:
    """Those of these users who are members, each with whether they are a leader."""
    answers = collect(club_roles_requested, club=club, user_ids=user_ids) if club else []
    return dict(*answers)
