"""Judges a position between two rounds by how often matches were won from one like it."""

from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import fmean
from typing import NamedTuple

from sklearn.linear_model import LogisticRegression

from games.bots.fox.hard.opponent_model import OpponentModel, haste_of, logistic
from games.bots.fox.hard.weights import Weights, weigh
from games.engine import Match
from games.engine.fox.rounds import HALVED_TOTALS

_ROUND_SCORE, _ROUND_DEVIATION = 16, 11
_HALVING_DISTANCES = (6, 18, 32)


class Standing(NamedTuple):
    """The position of seat 0 between two rounds, or at the end of the match."""

    signs: tuple[float, ...]
    lead: float  # the others' mean total less its own
    share: float | None  # of the first place, once the match is over

    def win_chance(self, fitted: Sequence[float]) -> float:
        return logistic(weigh(fitted, self.signs)) if self.share is None else self.share


def standing_in(match: Match) -> Standing:
    totals, scores = match.position.totals, match.position.scores
    own, *others = totals
    if match.finished:
        return Standing((), fmean(others) - own, (own == min(totals)) / totals.count(min(totals)))
    rounds = (int(match.setup.options["limit"]) - max(totals)) / _ROUND_SCORE + 0.7
    per_point = 1.3 / (_ROUND_DEVIATION * sqrt(rounds))
    log_odds = -log(sum(exp(per_point * (own - total)) for total in others))
    middling = Weights().middling_score
    careless = 1 - fmean(
        OpponentModel(s, scores, middling).carefulness for s in range(1, len(totals))
    )
    haste, time = haste_of(scores, 0), sqrt(rounds)
    near_halving = [
        10 * per_point * exp(-(((mark - own - distance) / 10) ** 2)) * (own < mark) * share
        for mark in HALVED_TOTALS
        for distance in _HALVING_DISTANCES
        for share in (1, haste)
    ]
    signs = (
        1,
        log_odds,
        log_odds * careless,
        log(len(others)),
        time,
        time * careless,
        time * haste,
    )
    return Standing((*signs, *near_halving), fmean(others) - own, None)


def fit_win_chance(matches: Sequence[Sequence[Standing]]) -> list[float]:
    """Fit the numbers that `win_chance` takes. Each match is its standings, with the end last."""
    signs = [standing.signs for *before, _ in matches for standing in before]
    won = [bool(end.share) for *before, end in matches for _ in before]
    model = LogisticRegression(fit_intercept=False, C=0.3, max_iter=1000).fit(signs, won)
    return [float(number) for number in model.coef_[0]]
