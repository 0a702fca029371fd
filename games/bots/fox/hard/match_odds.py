"""Estimates the chance of winning the match, and what a halving adds to it."""

from collections.abc import Sequence
from math import exp, prod

from games.bots.bot import State
from games.bots.fox.hard.round_odds import Rival, RoundOdds, chance_positive
from games.bots.fox.moves import expected_bonus
from games.engine.fox.rounds import HALVED_TOTALS

# What a round adds to the total of a careful seat and of a careless one.
_CAREFUL_PACE, _CARELESS_PACE = 12, 27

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
        usual = self.win_chance(good, others, halves=False)
        per_point = max(usual - self.win_chance(poor, others, halves=False), 1e-9) / (poor - good)
        points = (self.win_chance(self.halving_score, others) - usual) / per_point
        return min(points, self.halved_total * 0.8) * self._weights.halving_share - good

    def chance_of_ending(self) -> float:
        """Return the chance that the match is over if the round ends now, whatever the seat has."""
        rivals = zip(self._totals, self._round_odds.rivals, strict=True)
        totals = [(total + rival.sum, rival.variance) for total, rival in rivals]
        return 1 - self._chance_of_going_on(totals)

    def later_scores(self, own_sum: float) -> list[Estimate]:
        """Estimate the rivals' scores after another lap, in which each may call, and may fail."""
        return [self._later_score(rival, own_sum) for rival in self._round_odds.rivals]

    def _later_score(self, rival: Rival, own_sum: float) -> Estimate:
        # Who calls is lower than it looked.
        careful_holds = 0.8 * chance_positive(own_sum - 0.6 * rival.sum, 12)
        holds = rival.carefulness * careful_holds + (1 - rival.carefulness) * 0.15
        bonus = expected_bonus(holds)
        shed = rival.carefulness * self._weights.rival_shed_share * max(rival.sum - 2, 0)
        return rival.sum - shed + rival.call_chance * bonus, rival.variance + 4

    def win_chance(self, score: float, others: Sequence[Estimate], *, halves: bool = True) -> float:
        """Return the chance of winning the match if the round ends with these scores."""
        total = self._total + score
        if halves and score and total in HALVED_TOTALS:
            total /= 2
        theirs = [
            (before + mean, variance)
            for before, (mean, variance) in zip(self._totals, others, strict=True)
        ]
        goes_on = self._chance_of_going_on(theirs) if total < self._limit else 0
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

    def _chance_of_going_on(self, totals: Sequence[Estimate]) -> float:
        if not self._rounds_left:
            return 0
        return prod(chance_positive(self._limit - 0.5 - mean, spread) for mean, spread in totals)

    def _value_of_later_halving(self, total: float, rounds: float) -> float:
        """Return the points that a total below 50 can expect to lose by a later halving."""
        fifty = HALVED_TOTALS[0]
        if total >= fifty:
            return 0
        in_time = min(rounds / (1 + (fifty - total) / 15), 1)
        long_enough = 0.15 + 0.85 * self._carefulness
        return fifty / 2 * self._weights.later_halving_chance * long_enough * in_time
