"""What the cards gave a seat, and how its chance of winning went. Both look at every card."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, sqrt
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from games.coach.adviser import Adviser
from games.engine import Match
from games.engine.game import Move

_OTHER_STOCKS = 12
# By game: what a round adds to a total, and the standard deviation of that.
_ROUNDS = {"fox": (15, 11), "fuji_flush": (1, 1.3), "svalta_rav": (4, 3.6)}


def luck_of(adviser: type[Adviser], positions: Sequence[Match], seat: int) -> float:
    """Sum how much better the deal, and each card from the stock, was than it might have been.

    Each is measured against the mean of what could have come, so luck averages zero however well
    `outlook` guesses. Every seat could have been dealt any of the hands.
    """
    dealt = positions[0]
    seats = range(dealt.setup.seats)
    luck = _worth(adviser, dealt, seat) - fmean(_worth(adviser, dealt, one) for one in seats)
    for before, after in pairwise(positions):
        stock: tuple[Any, ...] = before.position.stock  # type: ignore[attr-defined]
        is_drawn_from = any(e.source and e.source.at == "stock" for e in after.position.events)
        if is_drawn_from and len(stock) >= after.setup.seats + 4:  # too many for a refill
            starts = range(0, len(stock), max(len(stock) // _OTHER_STOCKS, 1))
            others = (_with_stock(before, after, stock[n:] + stock[:n]) for n in starts)
            luck += _worth(adviser, after, seat) - fmean(_worth(adviser, o, seat) for o in others)
    return luck


def _with_stock(before: Match, after: Match, stock: tuple[Any, ...]) -> Match:
    assert isinstance(after.move, Move)
    position = replace(before.position, stock=stock, events=())
    return replace(after, position=after.game.apply(position, after.move, tuple))


def _worth(adviser: type[Adviser], match: Match, seat: int) -> float:
    if adviser.unit == "percent":
        return 100 * chance_of_winning(adviser, match, seat)
    position = match.position
    scores = list(adviser.outlook(position) if position.in_round else position.scores[-1])
    own = scores.pop(seat)
    return fmean(scores) - own


def chance_of_winning(adviser: type[Adviser], match: Match, seat: int) -> float:
    """A rough chance, from the totals, the true cards and how many rounds are likely to be left."""
    position, options = match.position, match.setup.options
    if match.finished:
        places = match.game.places(position)
        return (places[seat] == 1) / places.count(1)
    totals: Sequence[float] = position.totals
    if position.in_round:
        totals = [sum(pair) for pair in zip(totals, adviser.outlook(position), strict=True)]
    usual, deviation = _ROUNDS[match.game.key]
    rounds = max(int(options.get("limit", 0)) - max(totals), 0) / usual + 0.7
    rounds = min(
        rounds, int(options.get("max_rounds", 1)) - position.round + 0.6 * position.in_round
    )
    steepness = (-1.3 if options.get("first_to_limit_wins") else 1.3) / (deviation * sqrt(rounds))
    return 1 / sum(exp(min(steepness * (totals[seat] - total), 50)) for total in totals)
