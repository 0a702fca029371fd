"""The chance of winning the match, and whether a call raises it."""

from collections.abc import Iterable, Sequence
from math import exp, prod

from games.bots.bot import State
from games.bots.fox.hard import weights
from games.bots.fox.hard.round_odds import Outlook, Rival, chance_above
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD, HALVED_TOTALS

# What a round adds to the total of a careful seat and of a careless one.
_CAREFUL_PACE, _CARELESS_PACE = 12, 27

Guess = tuple[float, float]  # a mean and a variance


class Standing:
    def __init__(self, state: State, outlook: Outlook) -> None:
        view, options = state["view"], state["options"]
        self._outlook = outlook
        self._limit: int = options["limit"]
        self._rounds_left: int = options["max_rounds"] - view["round"]
        self._total: int = view["totals"][state["seat"]]
        self._totals: list[int] = [view["totals"][rival.seat] for rival in outlook.rivals]
        self._sense = outlook.sense
        self._pace = _CARELESS_PACE + (_CAREFUL_PACE - _CARELESS_PACE) * self._sense
        # The next total that is halved, and the score that lands on it.
        self.mark = next((mark for mark in HALVED_TOTALS if mark > self._total), HALVED_TOTALS[-1])
        self.need = self.mark - self._total

    def threats(self) -> dict[int, float]:
        """How much a point on each other seat matters: most for those who lead. They sum to 1."""
        ahead = [
            total + rival.sum
            for total, rival in zip(self._totals, self._outlook.rivals, strict=True)
        ]
        shares = [exp((min(ahead) - total) / 20) for total in ahead]
        return {
            rival.seat: share / sum(shares)
            for rival, share in zip(self._outlook.rivals, shares, strict=True)
        }

    def worth_of_landing(self) -> float:
        """What landing on the mark is worth, on the scale where a score of 10 is worth -10.

        A halving is worth less to a seat that would win without it, and more to one far behind.
        """
        outlook = self._outlook
        shed = 1 - self._sense * min(0.15 * outlook.turns_left, 0.4)
        others = [(rival.sum * shed + 2, rival.variance + 30) for rival in outlook.rivals]
        good = _CAREFUL_PACE / 2
        poor = max(self.need + 2, 3 * good)
        usual = self._wins(good, others, lands=False)
        a_point = max(usual - self._wins(poor, others, lands=False), 1e-9) / (poor - good)
        points = min((self._wins(self.need, others) - usual) / a_point, self.mark * 0.8)
        return points - good

    def gain_of_calling(self, own: Guess, gain: float, halving: float) -> float:
        """How much a call raises the chance of winning the match, against playing another lap.

        That lap would take `gain` off the hand, and `halving` is the chance that playing on
        lands the total on the mark.
        """
        outlook = self._outlook
        now = [(rival.sum, rival.variance) for rival in outlook.rivals]
        later = [self._a_lap_later(rival, own[0] - gain) for rival in outlook.rivals]
        overtime = max(outlook.laps - weights.LONG_ROUND_LAPS, 0)
        gain += weights.WAITING_VALUE * outlook.lasts - weights.WAITING_DECAY * overtime
        calling = waiting = 0.0
        for own_sum, chance in _outcomes(*own):
            lowest = outlook.chance_of_lowest(own_sum)
            held = self._wins(own_sum + CALL_HELD, now)
            failed = self._wins(own_sum + CALL_FAILED, now)
            calling += chance * (lowest * held + (1 - lowest) * failed)
            waiting += chance * self._wins(own_sum - gain, later, lands=False)
        if halving:
            waiting += halving * max(self._wins(self.need, later) - waiting, 0)
        return calling - waiting

    def _a_lap_later(self, rival: Rival, own_sum: float) -> Guess:
        """The rival's score if the round goes on, where it may come to call and to fail."""
        careful_holds = 0.8 * chance_above(own_sum - weights.RIVAL_CALL_SUM + 2, 12)
        holds = rival.sense * careful_holds + (1 - rival.sense) * 0.15
        bonus = holds * CALL_HELD + (1 - holds) * CALL_FAILED
        shed = rival.sense * weights.RIVAL_SHED_SHARE * max(rival.sum - 2, 0)
        return rival.sum - shed + rival.calls * bonus, rival.variance + 4

    def _wins(self, score: float, others: Sequence[Guess], lands: bool = True) -> float:
        total = self._total + score
        if lands and score and total in HALVED_TOTALS:
            total /= 2
        theirs = [
            (before + mean, variance)
            for before, (mean, variance) in zip(self._totals, others, strict=True)
        ]
        goes_on = prod(chance_above(self._limit - 0.5 - mean, spread) for mean, spread in theirs)
        if total >= self._limit or not self._rounds_left:
            goes_on = 0
        at_once = prod(chance_above(mean - total, spread) for mean, spread in theirs)
        room = self._limit - max(total, *(mean for mean, _ in theirs))
        rounds = min(max(room / self._pace, 0) + 0.6, self._rounds_left)
        total -= self._later_halving(total, rounds)
        edge = weights.ROUND_EDGE + 0.4 * (self._pace - _CAREFUL_PACE)
        in_the_end = prod(
            chance_above(mean - total + edge * rounds, spread + weights.ROUND_DEVIATION**2 * rounds)
            for mean, spread in theirs
        )
        return goes_on * in_the_end + (1 - goes_on) * at_once

    def _later_halving(self, total: float, rounds: float) -> float:
        """What it is worth to be still short of 50."""
        mark = HALVED_TOTALS[0]
        if total >= mark:
            return 0
        in_time = min(rounds / (1 + (mark - total) / 15), 1)
        return mark / 2 * weights.LATER_HALVING_CHANCE * (0.15 + 0.85 * self._sense) * in_time


def _outcomes(mean: float, variance: float) -> Iterable[tuple[int, float]]:
    """The sums that a hand may have, with their chances."""
    reach = round(2 * variance**0.5)
    sums = range(round(mean) - reach, round(mean) + reach + 1)
    heights = [exp(-((own - mean) ** 2) / (2 * variance + 0.01)) + 1e-9 for own in sums]
    total = sum(heights)
    return [(own, height / total) for own, height in zip(sums, heights, strict=True)]
