"""How much a bot remembers of what it has tracked."""

from dataclasses import dataclass

from games.bots.bot import chance
from games.bots.fox.tracking import Slot, Trace, Tracker
from games.engine.fox.cards import SHEEP


@dataclass(frozen=True)
class Memory:
    """Chances from 0 to 1. The defaults are a perfect memory. A lap is one turn for each seat."""

    own: float = 1  # that a card of one's own is still remembered a lap later
    others: float = 1  # the same for another seat's card
    follows: float = 1  # that a card is followed through a swap or a gift
    mixes_up: float = 0  # that a lost card is recalled as the number beside it
    minds_sheep: bool = True  # the black sheep is never lost

    def recall(self, tracker: Tracker, seat: int, seats: int, seed: int) -> dict[Slot, int]:
        """The faces that `seat` believes it knows."""
        faces = {}
        for slot, trace in tracker.cards.items():
            if trace.seen is None:
                continue
            laps = (tracker.turns - trace.seen.turn) / seats
            kept = (self.own if slot[0] == seat else self.others) ** laps
            face = self._face(trace, kept * self.follows**trace.moves, seed)
            if face is not None:
                faces[slot] = face
        return faces

    def _face(self, trace: Trace, strength: float, seed: int) -> int | None:
        assert trace.seen is not None
        face = trace.seen.face
        if strength == 1 or (face == SHEEP and self.minds_sheep):
            return face
        # One lot for each sighting, so a card that is forgotten stays forgotten.
        lot = chance(seed, trace.seen)
        if lot.random() < strength:
            return face
        if face != SHEEP and lot.random() < self.mixes_up:
            return lot.choice([near for near in (face - 1, face + 1) if 0 <= near <= 12])
        return None
