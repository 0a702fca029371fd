"""When a person's latest play is worth a look. Plain Python: each takes a history, oldest first."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import comb
from typing import Any, NamedTuple

Figures = dict[str, Any]

TRADING_WINDOW, LEAVING_WINDOW, THROWS_WINDOW = 40, 20, 40

_CIRCLE = 3  # opponents
_FEWEST_GIVEN_UP = 6
_EARLY_SECONDS = 120
_BY_CHANCE = 0.0002
# Cards leave room for luck, so even a far better player loses this often.
_UPSETS = 0.3
_MOST_LEFT = 7
# Telling two cards apart and tapping takes a person longer than this.
FASTEST_SECONDS = 0.2
_FEWEST_FAST = 10


class Meeting(NamedTuple):
    """A rated match."""

    players: frozenset[int]
    winner: int | None  # None if first place was shared
    forfeited: bool  # by anyone
    seconds: float


def trading(user: int, history: Sequence[Meeting]) -> Figures | None:
    """Find wins traded among a few: matches given up at once, wins in turn, or one winner."""
    latest = history[-TRADING_WINDOW:]
    met = Counter(other for meeting in latest for other in meeting.players - {user})
    circle = {user}
    for other, _ in met.most_common(_CIRCLE):
        circle.add(other)
        among = [meeting for meeting in latest if meeting.players <= circle]
        if pattern := _pattern_in(among):
            others = {player for meeting in among for player in meeting.players} - {user}
            return {**pattern, "of": len(among), "with": sorted(others)}
    return None


def leaving(left: Sequence[bool]) -> Figures | None:
    """Find a person who has left many of their latest matches."""
    latest = left[-LEAVING_WINDOW:]
    return {"count": sum(latest), "of": len(latest)} if sum(latest) > _MOST_LEFT else None


def reflexes(seconds: Sequence[float]) -> Figures | None:
    """Find throws faster than a person. It takes many, since a guess is sometimes that fast."""
    latest = seconds[-THROWS_WINDOW:]
    fast = sum(one < FASTEST_SECONDS for one in latest)
    is_many = fast >= max(_FEWEST_FAST, 0.4 * len(latest))
    return {"count": fast, "of": len(latest)} if is_many else None


def _pattern_in(meetings: Sequence[Meeting]) -> Figures | None:
    given_up = sum(one.forfeited and one.seconds < _EARLY_SECONDS for one in meetings)
    if given_up >= max(_FEWEST_GIVEN_UP, len(meetings) / 2):
        return {"pattern": "given_up", "count": given_up}
    if not (won := [one for one in meetings if one.winner is not None]):
        return None
    changes = sum(one.winner != following.winner for one, following in pairwise(won))
    evenly = 1 - 1 / len({player for one in won for player in one.players})
    if _at_least(changes, len(won) - 1, evenly) < _BY_CHANCE:
        return {"pattern": "in_turn", "count": changes}
    [(_, wins)] = Counter(one.winner for one in won).most_common(1)
    if _at_least(wins, len(won), 1 - _UPSETS) < _BY_CHANCE:
        return {"pattern": "one_winner", "count": wins}
    return None


@cache
def _at_least(count: int, tries: int, chance: float) -> float:
    return sum(
        comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits)
        for hits in range(count, tries + 1)
    )
