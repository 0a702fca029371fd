"""Estimates the round: the odds of each card, each rival's sum, and how long it will last."""

from dataclasses import dataclass
from math import prod, sqrt
from operator import mul

from games.bots.fox.hard.cards import Card, Odds, base_odds, mean_and_variance, normalised
from games.bots.fox.hard.counting import CardCounter
from games.bots.fox.hard.opponent_model import logistic
from games.bots.fox.hard.weights import weigh

# What a player takes a card for, until it has seen it.
_UNSEEN = 6
LONG_ROUND_LAPS = 6  # later laps are all alike to the fitted values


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
    # What the sum and the chance were worked out from, which training fits the weights to.
    sum_signs: tuple[float, ...]
    call_signs: tuple[float, ...]


class RoundOdds:
    def __init__(self, counter: CardCounter) -> None:
        self.weights = weights = counter.weights
        self.laps, self.haste = counter.turns / len(counter.seats), counter.haste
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
        closer = (1 - weights.later_lap_share) * self.carefulness
        self.lasts_later_lap = self.lasts_next_lap * min(1 - closer, 0.999)
        self.turns_left = self.lasts_next_lap / (1 - self.lasts_later_lap)

    def estimate(self, card: Card) -> tuple[float, float]:
        """Return the mean and the variance of the card's face."""
        return self._moments[card] if card.face is None else (card.face, 0)

    def chance_of_lowest(self, own_sum: float) -> float:
        # Sums are whole numbers and a tie loses, hence the half point.
        return prod(chance_positive(r.sum - own_sum - 0.5, r.variance) for r in self.rivals)

    def _rival(self, counter: CardCounter, seat: int) -> Rival:
        weights, model, hand = self.weights, counter.opponents[seat], counter.hands[seat].values()
        total, variance = map(sum, zip((0, 0), *map(self.estimate, hand), strict=True))
        unknown = sum(seat not in card.seen_by for card in hand)
        private = sum(seat in card.seen_by and card.face is None for card in hand)
        haste, carefulness = self.haste, model.carefulness
        laps = min(self.laps, LONG_ROUND_LAPS) / 3

        doubt = carefulness * sqrt(variance) / 6
        signs = (
            1,
            laps,
            haste,
            haste * laps,
            total / 10 - 1.5,
            private / 2,
            float(model.has_changed),
        )
        sum_signs = tuple(doubt * sign for sign in signs)

        # It calls by what it knows itself, of its own hand and of the others.
        reckoned = [
            sum([self.estimate(c)[0] if seat in c.seen_by else _UNSEEN for c in held.values()])
            for held in counter.hands
        ]
        own = reckoned.pop(seat)
        lead, size = max(min(min(reckoned) - own, 15), -15) / 5, min(own, 30) / 5 - 2
        call_signs = (
            *(1, lead, size, unknown / 2, laps, float(self.laps < 1), float(model.has_changed)),
            *(haste, haste * size, haste * laps, sqrt(variance) / 6),
        )
        careful_calls = logistic(weigh(weights.call_odds, call_signs))
        return Rival(
            seat,
            total + weigh(weights.sum_error, sum_signs),
            variance * weights.spread,
            carefulness,
            carefulness * careful_calls + (1 - carefulness) * weights.careless_call_chance,
            sum_signs,
            call_signs,
        )
