"""Estimates the round: the odds of each card, each rival's sum, and how long it will last."""

from dataclasses import dataclass
from math import prod, sqrt
from operator import mul

from games.bots.fox.hard import weights
from games.bots.fox.hard.cards import Card, Odds, base_odds, mean_and_variance, normalised
from games.bots.fox.hard.counting import CardCounter
from games.bots.fox.hard.opponent_model import logistic


def chance_positive(margin: float, variance: float) -> float:
    """Return the chance that a roughly normal variable with the mean `margin` is above 0."""
    return logistic(1.7 * margin / sqrt(variance + 0.01))


@dataclass(frozen=True, slots=True)
class Rival:
    seat: int
    sum: float
    variance: float
    carefulness: float
    call_chance: float  # the chance that it calls at its next turn


class RoundOdds:
    def __init__(self, counter: CardCounter) -> None:
        self.laps = counter.turns / len(counter.seats)
        unseen = [card for hand in counter.hands for card in hand.values() if card.face is None]
        base = {
            pool: base_odds(pool, [c.clues for c in unseen if c.clues and c.pool is pool])
            for pool in {counter.pool, *(card.pool for card in unseen)}
        }
        self.stock: Odds = base[counter.pool]
        self.odds: dict[Card, Odds] = {
            card: normalised(list(map(mul, base[card.pool], card.clues)))
            if card.clues
            else base[card.pool]
            for card in unseen
        }
        self._moments = {card: mean_and_variance(odds) for card, odds in self.odds.items()}
        self.rivals = [self._rival(counter, seat) for seat in counter.seats if seat != counter.seat]
        # The chance that the round lasts another lap.
        self.lasts_next_lap = prod(1 - rival.call_chance for rival in self.rivals)
        self.carefulness = sum(rival.carefulness for rival in self.rivals) / len(self.rivals)
        # The same for the laps after it: careful players get closer to calling with each.
        self.lasts_later_lap = self.lasts_next_lap * (1 - 0.25 * self.carefulness)
        self.turns_left = self.lasts_next_lap / (1 - self.lasts_later_lap)

    def estimate(self, card: Card) -> tuple[float, float]:
        """Return the mean and the variance of the card's face."""
        return self._moments[card] if card.face is None else (card.face, 0)

    def chance_of_lowest(self, own_sum: float) -> float:
        # Sums are whole numbers and a tie loses, hence the half point.
        return prod(chance_positive(r.sum - own_sum - 0.5, r.variance) for r in self.rivals)

    def _rival(self, counter: CardCounter, seat: int) -> Rival:
        total = variance = 0.0
        unknown = 0
        for card in counter.hands[seat].values():
            mean, spread = self.estimate(card)
            total, variance = total + mean, variance + spread
            unknown += seat not in card.seen_by
        carefulness = counter.opponents[seat].carefulness
        low_enough = chance_positive(weights.RIVAL_CALL_SUM - total, variance + 6) * 0.6**unknown
        careful_calls = min(0.01 + 0.035 * self.laps, 0.12) + 0.65 * low_enough
        call_chance = carefulness * careful_calls + (1 - carefulness) * weights.CARELESS_CALL_CHANCE
        return Rival(seat, total, variance, carefulness, call_chance)
