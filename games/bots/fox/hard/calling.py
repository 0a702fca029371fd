"""Decides whether `hard` calls, by a regression on what calls have gained on playing on."""

from functools import cached_property
from math import exp

from games.bots.bot import State
from games.bots.fox.hard.hand_value import Hand, HandEvaluator
from games.bots.fox.hard.match_odds import Estimate, MatchOdds
from games.bots.fox.hard.round_odds import LONG_ROUND_LAPS, RoundOdds
from games.bots.fox.hard.weights import weigh
from games.bots.fox.moves import expected_bonus, may_be_last_turn
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD, HALVED_TOTALS

# A call is considered only if it has this chance of holding, of halving the total, or both of
# ending the match and of winning it. Any other would be a hope for luck, and no use as a hint.
_MAY_HOLD, MAY_HALVE, _MAY_WIN = 0.25, 0.15, 0.4
_MOST_SHED = 4  # of a move's gain, the points that may come off the sum


def stake_at(win_chance: float) -> float:
    """Return roughly how much of the chance of winning a point is worth."""
    return (win_chance * (1 - win_chance) + 0.1) / 15


class CallChoice:
    """The choice between calling and playing on, when the best other move would gain `gain`."""

    def __init__(
        self,
        state: State,
        hand: Hand,
        gain: float,
        round_odds: RoundOdds,
        match_odds: MatchOdds,
        evaluator: HandEvaluator,
    ) -> None:
        self._state, self._hand, self._gain = state, hand, gain
        self._round_odds, self._match_odds, self._evaluator = round_odds, match_odds, evaluator
        self._sum = sum(card.mean for card in hand)
        self._variance = sum(card.variance for card in hand)
        self._sums = _likely_sums(self._sum, self._variance)
        self._holds = sum(chance * round_odds.chance_of_lowest(own) for own, chance in self._sums)

    def is_best(self) -> bool:
        # Waiting would forgo the bonus, since a stalled round has no caller.
        is_last = may_be_last_turn(self._state) and not self._evaluator.can_halve(self._hand)
        if is_last and -expected_bonus(self._holds) > self._gain:
            return True
        if not self.is_considered():
            return False
        odds, weights = self._round_odds, self._round_odds.weights
        impatience = weights.impatience * max(odds.laps - LONG_ROUND_LAPS, 0)
        return weigh(weights.calling, self.signs()) + impatience > 0

    def is_considered(self) -> bool:
        return (
            self._holds > _MAY_HOLD
            or self._halves > MAY_HALVE
            or (self._match_odds.chance_of_ending() > _MAY_WIN and self._wins > _MAY_WIN)
        )

    def signs(self) -> tuple[float, ...]:
        """Return the inputs of the regression, in the order of `Weights.calling`."""
        odds, match, hand = self._round_odds, self._match_odds, self._hand
        later, waiting = self._later_scores, self.wins_by_waiting
        standing = sum(p * match.win_chance(own, later) for own, p in self._sums)
        # Each of these three is in tens of points, beside playing on with no halving.
        by_call, by_standing, by_halving = (
            (chance - waiting) / stake_at(waiting) / 10
            for chance in (self._wins, standing, match.win_chance(match.halving_score, later))
        )
        halving, lasts = self._evaluator.halving_chance(hand), odds.lasts_next_lap
        near_halving = exp(-(((match.halving_score - self._sum - 4) / 14) ** 2))
        ends, rivals = match.chance_of_ending(), [rival.sum for rival in odds.rivals]
        main = (1, by_call, self._holds, self._sum / 10, min(self._gain, 8) / 3)
        return (
            *main,
            *(sign * (1 - odds.carefulness) for sign in main),
            *(by_call * lasts, self._holds * lasts, by_standing),
            *(self._variance**0.5 / 4, len(hand) / 3),
            *(self._halves, self._halves * by_halving, halving, halving * by_halving),
            *(near_halving, near_halving * lasts * by_halving),
            *(lasts, odds.haste, min(odds.laps, LONG_ROUND_LAPS) / 3),
            *(min(rivals) / 10, sum(rivals) / len(rivals) / 10, len(rivals) / 3),
            *(waiting, ends, ends * (waiting - 0.5), match.halved_total / HALVED_TOTALS[-1]),
        )

    @cached_property
    def wins_by_waiting(self) -> float:
        """The chance of winning the match after another lap, with no halving."""
        match, later, shed = self._match_odds, self._later_scores, min(self._gain, _MOST_SHED)
        return sum(p * match.win_chance(own - shed, later, halves=False) for own, p in self._sums)

    @cached_property
    def _later_scores(self) -> list[Estimate]:
        return self._match_odds.later_scores(self._sum)

    @cached_property
    def _halves(self) -> float:
        """The chance that a call lands on the total that is halved."""
        needed = self._match_odds.halving_score
        return sum(chance for score, chance in self._scores if score == needed)

    @cached_property
    def _wins(self) -> float:
        """The chance of winning the match after a call."""
        now = [(rival.sum, rival.variance) for rival in self._round_odds.rivals]
        return sum(chance * self._match_odds.win_chance(own, now) for own, chance in self._scores)

    @cached_property
    def _scores(self) -> list[tuple[int, float]]:
        """The scores that a call may give, each with its chance."""
        scores = []
        for own, chance in self._sums:
            holds = self._round_odds.chance_of_lowest(own)
            scores += [(own + CALL_HELD, chance * holds), (own + CALL_FAILED, chance * (1 - holds))]
        return scores


def _likely_sums(mean: float, variance: float) -> list[tuple[int, float]]:
    """Return the sums that a hand may have, each with its chance."""
    reach = round(2 * variance**0.5)
    sums = range(round(mean) - reach, round(mean) + reach + 1)
    densities = [exp(-((own - mean) ** 2) / (2 * variance + 0.01)) + 1e-9 for own in sums]
    total = sum(densities)
    return [(own, density / total) for own, density in zip(sums, densities, strict=True)]
