"""What a bot takes the hands to be worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod, sqrt
from statistics import NormalDist

from games.bots.fox.tracking import Slot, Trace

# Mean and variance of a card from the deck, and of one that a player saw and chose to keep.
ANY_CARD = (6.0, 15.0)
CHOSEN_CARD = (3.5, 8.0)


@dataclass(frozen=True)
class Beliefs:
    seat: int
    seats: int
    cards: Mapping[Slot, Trace]
    faces: Mapping[Slot, int]

    def value(self, slot: Slot) -> float:
        return self._estimate(slot)[0]

    def hand(self, seat: int) -> list[Slot]:
        return [slot for slot in self.cards if slot[0] == seat]

    def chance_of_lowest(self) -> float:
        """How likely it is that this seat's sum is lower than every other."""
        mean, variance = self._sum(self.seat)
        others = [self._sum(seat) for seat in range(self.seats) if seat != self.seat]
        # Sums are whole numbers and a tie loses, hence the half point.
        return prod(
            NormalDist(mean - theirs, sqrt(variance + spread) + 0.01).cdf(-0.5)
            for theirs, spread in others
        )

    def _sum(self, seat: int) -> tuple[float, float]:
        estimates = [self._estimate(slot) for slot in self.hand(seat)]
        return sum(mean for mean, _ in estimates), sum(variance for _, variance in estimates)

    def _estimate(self, slot: Slot) -> tuple[float, float]:
        if slot in self.faces:
            return self.faces[slot], 0
        return CHOSEN_CARD if self.cards[slot].chosen else ANY_CARD
