"""The heuristics by which `easy` and `medium` choose a move from their beliefs about the cards."""

from dataclasses import dataclass

from games.bots.bot import Move, State, chance, rng_for_move
from games.bots.fox.beliefs import Beliefs
from games.bots.fox.moves import (
    BREAK_EVEN_CHANCE,
    Slot,
    may_be_last_turn,
    may_throw,
    swapped_slots,
    throw_move,
)
from games.engine.fox.cards import SHEEP

# Values of moves, in points off the bot's sum.
KNOWN_CARD_VALUE = 1.0
POWER_VALUE = 0.5
SHEEP_TRAP_VALUE = -20.0  # trying to replace the black sheep
CALL_VALUE = 100.0
DRAWN_FACES = range(13)


@dataclass(frozen=True)
class PlayStyle:
    call_threshold: float  # it calls when its chance of being lowest reaches this
    threshold_drop: float  # how much the threshold falls with each lap played
    laps_before_call: int
    throw_chance: float  # the chance that it notices a card that it could throw in
    throws_others: bool  # whether it throws other seats' cards too
    noise: float  # the standard deviation, in points, of its error in valuing a move


@dataclass(frozen=True)
class Policy:
    """Chooses one move: a throw if there is a good one, else the legal move of highest value."""

    style: PlayStyle
    beliefs: Beliefs
    state: State
    laps: float
    seed: int

    def choose(self) -> Move | None:
        if throw := self._best_throw():
            return throw
        if not self.state["legal"]:
            return None
        rng = rng_for_move(self.seed, self.state)
        noise = self.style.noise
        return dict(max(self.state["legal"], key=lambda m: self._value_of(m) + rng.gauss(0, noise)))

    def _best_throw(self) -> Move | None:
        view, beliefs = self.state["view"], self.beliefs
        if not may_throw(self.state):
            return None
        face = view["discard_top"]
        matches = [slot for slot, known in beliefs.faces.items() if known == face]
        best = max(matches, key=self._value_of_throw, default=None)
        if best is None or self._value_of_throw(best) <= 0:
            return None
        # Seeded by the target, so that asking again gives the bot no second chance to notice.
        rng = chance(self.seed, beliefs.seat, view["round"], view["target"])
        return throw_move(self.state, *best) if rng.random() < self.style.throw_chance else None

    def _value_of_throw(self, slot: Slot) -> float:
        beliefs = self.beliefs
        if slot[0] == beliefs.seat:
            return beliefs.expected_face(slot)
        if not self.style.throws_others:
            return 0
        gift = max([0, *map(beliefs.expected_face, beliefs.hand(beliefs.seat))])
        return gift + (gift - beliefs.expected_face(slot)) / (beliefs.seats - 1)

    def _value_of(self, move: Move) -> float:
        view, beliefs = self.state["view"], self.beliefs
        match move["type"]:
            case "fox":
                return CALL_VALUE if self._should_call() else -CALL_VALUE
            case "draw":
                return self._value_of_draw()
            case "take":
                return self._value_of_replace(view["discard_top"], (beliefs.seat, move["slot"]))
            case "replace":
                return self._value_of_replace(view["drawn"], (beliefs.seat, move["slot"]))
            case "discard":
                return POWER_VALUE
            case "give":
                return beliefs.expected_face((beliefs.seat, move["slot"]))
            case "peek":
                return self._value_of_peek((move["owner"], move["slot"]))
            case "swap":
                one, other = swapped_slots(move)
                return self._value_of_swap(one, other) + self._value_of_swap(other, one)
        return 0

    def _should_call(self) -> bool:
        style = self.style
        needed = style.call_threshold - style.threshold_drop * self.laps
        if may_be_last_turn(self.state):
            return self.beliefs.chance_of_lowest() >= min(needed, BREAK_EVEN_CHANCE)
        return self.laps >= style.laps_before_call and self.beliefs.chance_of_lowest() >= needed

    def _value_of_draw(self) -> float:
        hand = self.beliefs.hand(self.beliefs.seat)
        best = max((self._value_of_replace(0, slot) for slot in hand), default=0)
        return sum(max(best - face, POWER_VALUE) for face in DRAWN_FACES) / len(DRAWN_FACES)

    def _value_of_replace(self, face: int, slot: Slot) -> float:
        beliefs = self.beliefs
        if slot not in beliefs.cards:
            return -face
        if slot not in beliefs.faces:
            return beliefs.expected_face(slot) - face + KNOWN_CARD_VALUE
        if beliefs.faces[slot] == SHEEP:
            return SHEEP_TRAP_VALUE
        return beliefs.faces[slot] - face

    def _value_of_peek(self, slot: Slot) -> float:
        # Even a look at a known card is worth more than a skip, which would end a 12's swap too.
        if slot in self.beliefs.faces:
            return KNOWN_CARD_VALUE / 4
        return KNOWN_CARD_VALUE * (2 if slot[0] == self.beliefs.seat else 1)

    def _value_of_swap(self, slot: Slot, for_slot: Slot) -> float:
        """Return the gain of getting the card of `for_slot` in `slot`; 0 if that is another's."""
        beliefs = self.beliefs
        if slot[0] != beliefs.seat:
            return 0
        learned = (for_slot in beliefs.faces) - (slot in beliefs.faces)
        shed = beliefs.expected_face(slot) - beliefs.expected_face(for_slot)
        return shed + learned * KNOWN_CARD_VALUE
