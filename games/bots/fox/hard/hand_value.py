"""Values the bot's own hand in points, including its chance of landing on a halved total."""

from collections.abc import Sequence
from math import exp, pi, sqrt
from typing import NamedTuple

from games.bots.fox.hard.cards import FACES, INDEX, Card, expected_value
from games.bots.fox.hard.match_odds import MatchOdds
from games.bots.fox.hard.round_odds import RoundOdds
from games.engine.fox.cards import SHEEP
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD

# The bot does not aim for a halving that needs a higher score than this.
_MAX_HALVING_SCORE = 45
# The chance at each turn of reaching the right sum, for a hand that is some turns from it.
_TYPICAL_TURN_CHANCE = 0.2
_USUAL_GIFT = 8


class HeldCard(NamedTuple):
    """A card's cost in points in the bot's own hand, and what is known about its face."""

    cost: float
    mean: float
    variance: float
    face: int | None
    is_exposed: bool = False


Hand = Sequence[HeldCard]


class HandEvaluator:
    def __init__(
        self, round_odds: RoundOdds, match_odds: MatchOdds, *, aims_to_halve: bool
    ) -> None:
        self._round_odds, self._weights = round_odds, round_odds.weights
        # 0 if the round is about to end, and nearer to 1 the longer it is likely to last.
        careless = self._weights.careless_turns * (1 - round_odds.carefulness)
        self.time_left = round_odds.turns_left / (
            careless + round_odds.turns_left + self._weights.half_value_turns
        )
        self.known = {face: HeldCard(self._cost(face), face, 0, face) for face in FACES}
        self._costs = [card.cost for card in self.known.values()]
        self._halving_score = match_odds.halving_score
        self._halving_sums = self._find_halving_sums() if aims_to_halve else {}
        self._halving_value = match_odds.value_of_halving() if self._halving_sums else 0
        best = max(self._halving_sums.values(), default=0)
        self._distant_chance = self._chance_in_time(_TYPICAL_TURN_CHANCE * best)

    def exposed(self, face: int) -> HeldCard:
        """A card that another seat knows too. That seat may throw it in, and give a high one."""
        risk = self._weights.exposed_cost * self.time_left * max(1 - face / _USUAL_GIFT, 0)
        return HeldCard(self.known[face].cost + risk, face, 0, face, is_exposed=True)

    def held(self, card: Card) -> HeldCard:
        if card.face is not None:
            return self.exposed(card.face) if len(card.seen_by) > 1 else self.known[card.face]
        cost = expected_value(self._round_odds.odds[card], self._costs)
        cost += self._weights.unseen_card_cost * self.time_left
        return HeldCard(cost, *self._round_odds.estimate(card), None)

    def value(self, hand: Hand) -> float:
        plain = -sum([card.cost for card in hand])
        if not self._halving_sums or self._halving_value <= plain:
            return plain
        return plain + self.halving_chance(hand) * (self._halving_value - plain)

    def can_halve(self, hand: Hand) -> bool:
        """Return whether the hand is known, and its sum can halve the total, with a call or not."""
        total = sum(card.mean for card in hand)
        return all(card.face is not None for card in hand) and total in self._halving_sums

    def halving_chance(self, hand: Hand) -> float:
        """Return the chance of ending the round on the total that is halved."""
        if not self._halving_sums:
            return 0
        total = sum([card.mean for card in hand])
        unseen = [card for card in hand if card.face is None]
        distant = (
            self._distant_chance
            * (0.85 * self._round_odds.lasts_later_lap) ** max(len(unseen), 1)
            * min(len(hand) / 3, 1)
        )
        if not unseen:
            movable = {round(total - card.mean) for card in hand if card.face != SHEEP}
            reach = max(self._chance_in_time(self._chance_per_turn(movable)), distant)
            # Another seat may throw in a card that it knows, which changes the sum.
            stays = 1 - self._weights.exposed_chance * self.time_left
            kept = self._halving_sums.get(total, 0) * stays ** sum(c.is_exposed for c in hand)
            return max(kept, reach)
        variance = sum([card.variance for card in unseen]) + 0.2
        luck = exp(-((self._halving_score - total) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)
        if len(unseen) == 1:
            rest = round(total - unseen[0].mean)
            distant = max(distant, self._chance_in_time(self._chance_per_turn({rest})))
        return distant + (1 - self._round_odds.lasts_next_lap) * luck

    def _cost(self, face: int) -> float:
        excess = 0 if face == SHEEP else max(face - self._weights.low_card, 0)
        return face - self._weights.improvable_share * excess * self.time_left

    def _find_halving_sums(self) -> dict[float, float]:
        """Return the sums that can halve the total, each with the chance that it then does."""
        odds, score = self._round_odds, self._halving_score
        if score > _MAX_HALVING_SCORE:
            return {}
        to_call = 0.92 * odds.lasts_next_lap
        sums: dict[float, float] = {
            score: 1 - (1 - self._weights.keep_sum_chance) * self.time_left,
            score - CALL_HELD: to_call * odds.chance_of_lowest(score - CALL_HELD),
            score - CALL_FAILED: to_call * (1 - odds.chance_of_lowest(score - CALL_FAILED)),
        }
        return {total: chance for total, chance in sums.items() if total > -2 and chance > 0.15}

    def _chance_per_turn(self, rests: set[int]) -> float:
        """Return the chance that the next card brings one of the sums `rests` to a halving sum."""
        stock, reach = self._round_odds.stock, 0.0
        for total, chance in self._halving_sums.items():
            for rest in rests:
                if (index := INDEX.get(int(total) - rest)) is not None:
                    reach += stock[index] * chance
        # The discard pile and the throws give chances too.
        return min(1.4 * reach, 0.7)

    def _chance_in_time(self, each_turn: float) -> float:
        """Return the chance that something with this chance each turn happens in this round."""
        odds = self._round_odds
        in_time = each_turn * odds.lasts_next_lap / (1 - (1 - each_turn) * odds.lasts_later_lap)
        return min(self._weights.halving_reach * in_time, 0.9)
