"""The round as it looks now: the odds of each card, the sums, and how long it may last."""

from dataclasses import dataclass
from math import prod, sqrt
from operator import mul

from games.bots.fox.hard import weights
from games.bots.fox.hard.cards import Card, Odds, mean_and_variance, normalised, share_out
from games.bots.fox.hard.counting import Count
from games.bots.fox.hard.opponent_model import logistic


def chance_above(margin: float, variance: float) -> float:
    """That a bell-shaped quantity with this mean is above 0."""
    return logistic(1.7 * margin / sqrt(variance + 0.01))


@dataclass(frozen=True, slots=True)
class Rival:
    seat: int
    sum: float
    variance: float
    sense: float
    calls: float  # the chance that it calls at its next turn


class Outlook:
    def __init__(self, count: Count) -> None:
        self.laps = count.turns / len(count.seats)
        unseen = [card for hand in count.hands for card in hand.values() if card.face is None]
        plain = {
            pool: share_out(pool, [c.clues for c in unseen if c.clues and c.pool is pool])
            for pool in {count.pool, *(card.pool for card in unseen)}
        }
        self.stock: Odds = plain[count.pool]
        self.odds: dict[Card, Odds] = {
            card: normalised(list(map(mul, plain[card.pool], card.clues)))
            if card.clues
            else plain[card.pool]
            for card in unseen
        }
        self._moments = {card: mean_and_variance(odds) for card, odds in self.odds.items()}
        self.rivals = [self._rival(count, seat) for seat in count.seats if seat != count.seat]
        # The chance that the round lasts another lap.
        self.lasts = prod(1 - rival.calls for rival in self.rivals)
        self.sense = sum(rival.sense for rival in self.rivals) / len(self.rivals)
        # The same for the laps after it: careful players get closer to calling with each.
        self.lasts_later = self.lasts * (1 - 0.25 * self.sense)
        self.turns_left = self.lasts / (1 - self.lasts_later)

    def estimate(self, card: Card) -> tuple[float, float]:
        """The mean and the variance of the card's face."""
        return self._moments[card] if card.face is None else (card.face, 0)

    def chance_of_lowest(self, own_sum: float) -> float:
        # Sums are whole numbers and a tie loses, hence the half point.
        return prod(chance_above(r.sum - own_sum - 0.5, r.variance) for r in self.rivals)

    def _rival(self, count: Count, seat: int) -> Rival:
        total = variance = 0.0
        blind = 0
        for card in count.hands[seat].values():
            mean, spread = self.estimate(card)
            total, variance = total + mean, variance + spread
            blind += seat not in card.seen_by
        sense = count.readers[seat].sense
        content = chance_above(weights.RIVAL_CALL_SUM - total, variance + 6) * 0.6**blind
        careful = min(0.01 + 0.035 * self.laps, 0.12) + 0.65 * content
        calls = sense * careful + (1 - sense) * weights.CARELESS_CALL_CHANCE
        return Rival(seat, total, variance, sense, calls)
