"""Learns when to call, from rounds that the bot plays on past its own calls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sklearn.linear_model import Ridge

from benchmarks.training.standing import Standing
from games.bots.fox.hard.calling import stake_at
from games.bots.fox.hard.weights import weigh

_FITS = 3
_CLOSE = 6  # a turn whose call gains or loses this many points counts half as much as a toss-up
# A point counts a little for its own sake, so that a match that is as good as over is played well.
_LEAD_SHARE = 0.15


class Turn(NamedTuple):
    """A turn at which the bot could have called."""

    signs: tuple[float, ...]
    win_chance: float  # as the bot saw it
    called: Standing  # what the call would have led to


class Round(NamedTuple):
    turns: list[Turn]
    played_out: Standing


def fit_calling(
    rounds: Sequence[Round], calling: tuple[float, ...], winning: Sequence[float]
) -> tuple[float, ...]:
    """Fit what a call gains. Playing on leads to the next call, so each fit changes the data."""
    for _ in range(_FITS):
        examples = [example for one in rounds for example in _examples(one, calling, winning)]
        signs, gains = zip(*examples, strict=True)
        shares = [1 / (1 + (weigh(calling, one) / _CLOSE) ** 2) for one in signs]
        calling = rounded(Ridge(5, fit_intercept=False).fit(signs, gains, shares).coef_)
    return calling


def _examples(
    played: Round, calling: Sequence[float], winning: Sequence[float]
) -> Iterator[tuple[Sequence[float], float]]:
    """Yield each turn's signs, with the points that calling there gained on playing on."""
    later = played.played_out
    for signs, win_chance, called in reversed(played.turns):
        gain = (called.win_chance(winning) - later.win_chance(winning)) / stake_at(win_chance)
        yield signs, (1 - _LEAD_SHARE) * gain + _LEAD_SHARE * (called.lead - later.lead)
        if weigh(calling, signs) > 0:
            later = called


def rounded(numbers: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(float(number), 3) for number in numbers)
