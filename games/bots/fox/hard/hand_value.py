"""What a hand of one's own is worth, in points, with the chance of a halving counted in."""

from collections.abc import Sequence
from math import exp, pi, sqrt
from typing import NamedTuple

from games.bots.fox.hard import weights
from games.bots.fox.hard.cards import FACES, INDEX, Card, expect
from games.bots.fox.hard.match_odds import Standing
from games.bots.fox.hard.round_odds import Outlook
from games.engine.fox.cards import SHEEP
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD

# The highest sum that is worth steering for.
_FARTHEST = 45
# The chance at each turn of reaching the right sum, for a hand that is some turns from it.
_TYPICAL_REACH = 0.2


class Held(NamedTuple):
    """A card as it would count in this seat's hand."""

    cost: float
    mean: float
    variance: float
    face: int | None


Hand = Sequence[Held]


class Appraisal:
    def __init__(self, outlook: Outlook, standing: Standing) -> None:
        self._outlook = outlook
        # From 0, if the round is about to end, toward 1.
        self.time = outlook.turns_left / (outlook.turns_left + weights.HALF_VALUE_TURNS)
        self._costs = [self._cost(face) for face in FACES]
        self.known = {
            face: Held(cost, face, 0, face) for face, cost in zip(FACES, self._costs, strict=True)
        }
        self._need = standing.need
        self._landings = self._find_landings() if standing.need <= _FARTHEST else {}
        self._halved = standing.worth_of_landing() if self._landings else 0
        self._distant = self._in_time(_TYPICAL_REACH * max(self._landings.values(), default=0))

    def held(self, card: Card) -> Held:
        if card.face is not None:
            return self.known[card.face]
        cost = expect(self._outlook.odds[card], self._costs) + weights.UNSEEN_CARD_COST * self.time
        return Held(cost, *self._outlook.estimate(card), None)

    def worth(self, hand: Hand) -> float:
        plain = -sum([card.cost for card in hand])
        if not self._landings or self._halved <= plain:
            return plain
        return plain + self.halving(hand) * (self._halved - plain)

    def lands(self, hand: Hand) -> bool:
        """Whether the hand's sum, as it is or with a call, is one to be halved with."""
        total = sum(card.mean for card in hand)
        return all(card.face is not None for card in hand) and total in self._landings

    def halving(self, hand: Hand) -> float:
        """The chance of ending the round on the total that is halved."""
        if not self._landings:
            return 0
        lasts = self._outlook.lasts
        total = sum([card.mean for card in hand])
        unseen = [card for card in hand if card.face is None]
        distant = (
            self._distant
            * (0.85 * self._outlook.lasts_later) ** max(len(unseen), 1)
            * min(len(hand) / 3, 1)
        )
        if not unseen:
            movable = {round(total - card.mean) for card in hand if card.face != SHEEP}
            reach = max(self._in_time(self._reach(movable)), distant)
            return max(self._landings.get(total, 0), reach)
        variance = sum([card.variance for card in unseen]) + 0.2
        luck = exp(-((self._need - total) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)
        if len(unseen) == 1:
            distant = max(distant, self._in_time(self._reach({round(total - unseen[0].mean)})))
        return distant + (1 - lasts) * luck

    def _cost(self, face: int) -> float:
        mended = 0 if face == SHEEP else weights.IMPROVABLE_SHARE * max(face - weights.LOW_CARD, 0)
        return face + (weights.ANY_CARD_COST - mended) * self.time

    def _find_landings(self) -> dict[float, float]:
        """The sums that can be halved with, and the chance that it then comes off."""
        outlook, need = self._outlook, self._need
        keeps = 1 - (1 - weights.KEEP_SUM_CHANCE) * self.time
        to_call = 0.92 * outlook.lasts
        landings: dict[float, float] = {
            need: keeps,
            need - CALL_HELD: to_call * outlook.chance_of_lowest(need - CALL_HELD),
            need - CALL_FAILED: to_call * (1 - outlook.chance_of_lowest(need - CALL_FAILED)),
        }
        return {total: chance for total, chance in landings.items() if total > -2 and chance > 0.15}

    def _reach(self, rests: set[int]) -> float:
        """The chance that the next card completes one of these sums of the other cards."""
        stock, reach = self._outlook.stock, 0.0
        for total, chance in self._landings.items():
            for rest in rests:
                if (index := INDEX.get(int(total) - rest)) is not None:
                    reach += stock[index] * chance
        # The discard pile and the throws give chances too.
        return min(1.4 * reach, 0.7)

    def _in_time(self, each_turn: float) -> float:
        outlook = self._outlook
        return 0.9 * each_turn * outlook.lasts / (1 - (1 - each_turn) * outlook.lasts_later)
