"""Estimates the chance of winning the match, and how a call or a halving changes it."""

from collections.abc import Iterable, Sequence
from math import exp, prod

from games.bots.bot import State
from games.bots.fox.hard.round_odds import Rival, RoundOdds, chance_positive
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD, HALVED_TOTALS

# What a round adds to the total of a careful seat and of a careless one.
_CAREFUL_PACE, _CARELESS_PACE = 12, 27
_LONG_ROUND_LAPS = 6

Estimate = tuple[float, float]  # a mean and a variance


class MatchOdds:
    def __init__(self, state: State, round_odds: RoundOdds) -> None:
        view, options = state["view"], state["options"]
        self._round_odds, self._weights = round_odds, round_odds.weights
        self._limit: int = options["limit"]
        self._rounds_left: int = options["max_rounds"] - view["round"]
        self._total: int = view["totals"][state["seat"]]
        self._totals: list[int] = [view["totals"][rival.seat] for rival in round_odds.rivals]
        self._carefulness = round_odds.carefulness
        self._pace = _CARELESS_PACE + (_CAREFUL_PACE - _CARELESS_PACE) * self._carefulness
        # The next total that is halved, and the score that lands on it.
        self.halved_total = next((t for t in HALVED_TOTALS if t > self._total), HALVED_TOTALS[-1])
        self.halving_score = self.halved_total - self._total

    def threats(self) -> dict[int, float]:
        """Return how much a point on each other seat matters. Leaders weigh most; the sum is 1."""
        rivals = self._round_odds.rivals
        projected = [total + rival.sum for total, rival in zip(self._totals, rivals, strict=True)]
        shares = [exp((min(projected) - total) / 20) for total in projected]
        return {r.seat: share / sum(shares) for r, share in zip(rivals, shares, strict=True)}

    def value_of_halving(self) -> float:
        """Return the value of landing on `halved_total`, where a score of 10 has the value -10.

        A halving is worth less to a seat that would win without it, and more to one far behind.
        """
        round_odds = self._round_odds
        shed = 1 - self._carefulness * min(0.15 * round_odds.turns_left, 0.4)
        others = [(rival.sum * shed + 2, rival.variance + 30) for rival in round_odds.rivals]
        good = _CAREFUL_PACE / 2
        poor = max(self.halving_score + 2, 3 * good)
        usual = self._win_chance(good, others, halves=False)
        per_point = max(usual - self._win_chance(poor, others, halves=False), 1e-9) / (poor - good)
        points = (self._win_chance(self.halving_score, others) - usual) / per_point
        return min(points, self.halved_total * 0.8) * self._weights.halving_share - good

    def gain_of_calling(self, own: Estimate, gain: float, halving: float) -> float:
        """Return how much likelier the seat is to win the match by calling than by playing on.

        Another lap would take `gain` off the hand, and `halving` is the chance that playing on
        lands the total on `halved_total`.
        """
        round_odds = self._round_odds
        now = [(rival.sum, rival.variance) for rival in round_odds.rivals]
        later = self.later_scores(own[0])
        overtime = max(round_odds.laps - _LONG_ROUND_LAPS, 0)
        gain += self._weights.call_margin - self._weights.waiting_decay * overtime
        gain += self._weights.careless_call_margin * (1 - self._carefulness)
        calling = waiting = 0.0
        for own_sum, chance in _likely_sums(*own):
            lowest = round_odds.chance_of_lowest(own_sum)
            held = self._win_chance(own_sum + CALL_HELD, now)
            failed = self._win_chance(own_sum + CALL_FAILED, now)
            calling += chance * (lowest * held + (1 - lowest) * failed)
            waiting += chance * self._win_chance(own_sum - gain, later, halves=False)
        if halving:
            waiting += halving * max(self._win_chance(self.halving_score, later) - waiting, 0)
        return calling - waiting

    def later_scores(self, own_sum: float) -> list[Estimate]:
        """Estimate the rivals' scores after another lap, in which each may call, and may fail."""
        return [self._later_score(rival, own_sum) for rival in self._round_odds.rivals]

    def _later_score(self, rival: Rival, own_sum: float) -> Estimate:
        # Who calls is lower than it looked.
        careful_holds = 0.8 * chance_positive(own_sum - 0.6 * rival.sum, 12)
        holds = rival.carefulness * careful_holds + (1 - rival.carefulness) * 0.15
        bonus = holds * CALL_HELD + (1 - holds) * CALL_FAILED
        shed = rival.carefulness * self._weights.rival_shed_share * max(rival.sum - 2, 0)
        return rival.sum - shed + rival.call_chance * bonus, rival.variance + 4

    def _win_chance(self, score: float, others: Sequence[Estimate], halves: bool = True) -> float:
        """Return the chance of winning the match if the round ends with these scores."""
        total = self._total + score
        if halves and score and total in HALVED_TOTALS:
            total /= 2
        theirs = [
            (before + mean, variance)
            for before, (mean, variance) in zip(self._totals, others, strict=True)
        ]
        goes_on = prod(chance_positive(self._limit - 0.5 - mean, spread) for mean, spread in theirs)
        if total >= self._limit or not self._rounds_left:
            goes_on = 0
        wins_now = prod(chance_positive(mean - total, spread) for mean, spread in theirs)
        room = self._limit - max(total, *(mean for mean, _ in theirs))
        rounds = min(max(room / self._pace, 0) + 0.6, self._rounds_left)
        total -= self._value_of_later_halving(total, rounds)
        edge = self._weights.round_edge + 0.4 * (self._pace - _CAREFUL_PACE)
        swing = self._weights.round_deviation**2 * rounds
        wins_later = prod(
            chance_positive(mean - total + edge * rounds, spread + swing) for mean, spread in theirs
        )
        return goes_on * wins_later + (1 - goes_on) * wins_now

    def _value_of_later_halving(self, total: float, rounds: float) -> float:
        """Return the points that a total below 50 can expect to lose by a later halving."""
        fifty = HALVED_TOTALS[0]
        if total >= fifty:
            return 0
        in_time = min(rounds / (1 + (fifty - total) / 15), 1)
        long_enough = 0.15 + 0.85 * self._carefulness
        return fifty / 2 * self._weights.later_halving_chance * long_enough * in_time


def _likely_sums(mean: float, variance: float) -> Iterable[tuple[int, float]]:
    """Return the sums that a hand may have, each with its chance."""
    reach = round(2 * variance**0.5)
    sums = range(round(mean) - reach, round(mean) + reach + 1)
    densities = [exp(-((own - mean) ** 2) / (2 * variance + 0.01)) + 1e-9 for own in sums]
    total = sum(densities)
    return [(own, density / total) for own, density in zip(sums, densities, strict=True)]
