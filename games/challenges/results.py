"""Reading a challenge's results: the best attempts, the whole field, and a player's streak."""

import math
from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Bar, Sanction, User
from accounts.sanctions import in_force
from games.challenges.deals import POINT
from games.challenges.models import COUNTED, Attempt, Challenge

_BARS = 13
_WEEK = timedelta(days=7)
_DAY = timedelta(days=1)
BEST_FIRST = ("-score", "finished_at", "pk")


def banned_users() -> QuerySet[Sanction, Any]:
    """The ids of the users whose attempts are left out of every result, as a subquery."""
    return in_force(Bar.SITE).values("user")


def best_attempts() -> QuerySet[Attempt]:
    """The counted attempts, best first, and of equals the earliest. A banned player is left out."""
    is_banned = Exists(banned_users().filter(user=OuterRef("user")))
    counted = Attempt.objects.filter(COUNTED, ~is_banned)
    return counted.select_related("user").order_by(*BEST_FIRST)


class Span(NamedTuple):
    """The whole points from `low` up to, and not including, `high`."""

    low: int
    high: int
    players: int


class Field:
    """How many of a challenge's players have each score. A banned player is left out."""

    def __init__(self, challenge: Challenge) -> None:
        # A ban runs out with no write, so the stored counts keep the banned. They are found by
        # their users alone: with a condition on the score, the database walks the whole field.
        banned = challenge.attempts.filter(user__in=banned_users())
        self._banned = {one.pk: one.score or 0 for one in banned if one.is_counted}
        self._counts = Counter(dict(challenge.field.values_list("score", "players")))
        self._counts -= Counter(self._banned.values())
        self.players = self._counts.total()

    def includes(self, attempt: Attempt) -> bool:
        return attempt.is_counted and attempt.pk not in self._banned

    def place_of(self, score: int) -> int:
        return 1 + sum(players for other, players in self._counts.items() if other > score)

    def spans(self, *including: int) -> list[Span]:
        """The field in even spans, which also cover these scores."""
        points = [score // POINT for score in (*self._counts, *including)]
        width = math.ceil((max(points) - min(points) + 1) / _BARS)
        low = min(points) - (_BARS * width - (max(points) - min(points) + 1)) // 2
        players = [0] * _BARS
        for score, count in self._counts.items():
            players[(score // POINT - low) // width] += count
        return [Span(low + n * width, low + (n + 1) * width, players[n]) for n in range(_BARS)]


def days_played(user: User) -> set[date]:
    """The days whose daily deal the user has finished in time, in any game."""
    days = user.attempts.filter(COUNTED).values_list("challenge__day", flat=True)
    return {day for day in days if day}


def streak_of(played: Collection[date], today: date) -> int:
    """Count the days played since the latest missed one that is not forgiven.

    One missed day in any seven is forgiven. Today is not missed until it is over.
    """
    day, length, forgiven = today if today in played else today - _DAY, 0, None
    while day in played or forgiven is None or forgiven - day >= _WEEK:
        if day in played:
            length += 1
        else:
            forgiven = day
        day -= _DAY
    return length
