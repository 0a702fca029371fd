"""A club and the challenges: its members as a group, and its table of the week's daily deals."""

from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from clubs.models import Club
from clubs.queries import members_of, memberships_of, names_of
from common.times import site_day
from games.challenges.models import Challenge
from games.challenges.results import best_attempts
from games.challenges.signals import Group
from games.engine.game import rank
from tournaments.formats.standings import table_points

_ALONE = Fraction(1, 2)


class WeekRow(NamedTuple):
    place: int
    name: str
    user_id: int
    deals: int
    points: float


def clubs_as_groups(user: User, **_: Any) -> list[Group]:
    return [Group(one.club_id, one.club.name, _user_ids(one.club)) for one in memberships_of(user)]


def week_table(club: Club) -> list[WeekRow]:
    """Rank the members by the daily deals since Monday. Each gives points as a match does."""
    today = site_day()
    week = Challenge.objects.filter(day__range=(today - timedelta(days=today.weekday()), today))
    attempts = best_attempts().filter(challenge__in=week, user__in=_user_ids(club)).order_by()
    fields: dict[str, dict[int, int]] = defaultdict(dict)
    for challenge_id, user_id, score in attempts.values_list("challenge", "user", "score"):
        fields[challenge_id][user_id] = score or 0
    points: dict[int, Fraction] = defaultdict(Fraction)
    for scores in fields.values():
        places = rank([-score for score in scores.values()])
        for index, user_id in enumerate(scores):
            points[user_id] += table_points(places, index) if len(scores) > 1 else _ALONE
    members = members_of(club)
    names = {members[pk].user_id: name for pk, name in names_of(members).items()}
    played = Counter(user_id for scores in fields.values() for user_id in scores)
    return sorted(
        WeekRow(
            1 + sum(other > own for other in points.values()), names[pk], pk, played[pk], float(own)
        )
        for pk, own in points.items()
    )


def _user_ids(club: Club) -> QuerySet[Any, Any]:
    return club.members.filter(has_left=False, user__isnull=False).values_list("user", flat=True)
