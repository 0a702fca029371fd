"""The cards that `easy` and `medium` remember, and their estimates of the others."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod, sqrt
from statistics import NormalDist

from games.bots.bot import chance
from games.bots.fox.moves import Slot
from games.bots.fox.tracking import TrackedCard, Tracker
from games.engine.fox.cards import SHEEP

# Mean and variance of a card from the deck, and of one that a player saw and chose to keep.
ANY_CARD = (6.0, 15.0)
CHOSEN_CARD = (3.5, 8.0)


@dataclass(frozen=True)
class Memory:
    """How well a bot remembers cards, as chances from 0 to 1. A lap is one turn for each seat."""

    own: float = 1  # that a card of one's own is still remembered a lap later
    others: float = 1  # the same for another seat's card
    follows: float = 1  # that a card is followed through a swap or a gift
    mixes_up: float = 0  # that a forgotten card is recalled as a number one higher or lower
    keeps_sheep: bool = True  # whether the black sheep is never forgotten

    def recall(self, tracker: Tracker, seat: int, seats: int, seed: int) -> dict[Slot, int]:
        """Return the faces that `seat` believes it knows, by slot. Some may be wrong."""
        faces = {}
        for slot, card in tracker.cards.items():
            if card.seen is None:
                continue
            laps = (tracker.turns - card.seen.turn) / seats
            retention = (self.own if slot[0] == seat else self.others) ** laps
            face = self._recall_face(card, retention * self.follows**card.moves, seed)
            if face is not None:
                faces[slot] = face
        return faces

    def _recall_face(self, card: TrackedCard, recall_chance: float, seed: int) -> int | None:
        assert card.seen is not None
        face = card.seen.face
        if recall_chance == 1 or (face == SHEEP and self.keeps_sheep):
            return face
        # Seeded by the sighting, so that a card that is forgotten stays forgotten.
        rng = chance(seed, card.seen)
        if rng.random() < recall_chance:
            return face
        if face != SHEEP and rng.random() < self.mixes_up:
            return rng.choice([near for near in (face - 1, face + 1) if 0 <= near <= 12])
        return None


@dataclass(frozen=True)
class Beliefs:
    """All the hands as one bot sees them: remembered faces, and averages for the other cards."""

    seat: int
    seats: int
    cards: Mapping[Slot, TrackedCard]
    faces: Mapping[Slot, int]

    def expected_face(self, slot: Slot) -> float:
        return self._estimate(slot)[0]

    def hand(self, seat: int) -> list[Slot]:
        return [slot for slot in self.cards if slot[0] == seat]

    def chance_of_lowest(self) -> float:
        """Return the chance that this seat's sum is lower than every other."""
        mean, variance = self._sum(self.seat)
        others = [self._sum(seat) for seat in range(self.seats) if seat != self.seat]
        # Sums are whole numbers and a tie loses, hence the half point.
        return prod(
            NormalDist(mean - theirs, sqrt(variance + their_variance) + 0.01).cdf(-0.5)
            for theirs, their_variance in others
        )

    def _sum(self, seat: int) -> tuple[float, float]:
        estimates = [self._estimate(slot) for slot in self.hand(seat)]
        return sum(mean for mean, _ in estimates), sum(variance for _, variance in estimates)

    def _estimate(self, slot: Slot) -> tuple[float, float]:
        """Return the mean and the variance of the face in a slot."""
        if slot in self.faces:
            return self.faces[slot], 0
        return CHOSEN_CARD if self.cards[slot].chosen else ANY_CARD
