"""Rules of thumb that turn beliefs about the cards into a move."""

from dataclasses import dataclass

from games.bots.bot import Move, State, chance, rng_for_move
from games.bots.fox.beliefs import Beliefs
from games.bots.fox.moves import Slot, may_throw, swapped_slots, throw_move
from games.engine.fox.cards import SHEEP

# What things are worth, in points off one's sum.
KNOWING_A_CARD = 1.0
A_POWER = 0.5
THE_SHEEP_TRAP = -20.0
A_GOOD_CALL = 100.0
DRAWN_FACES = range(13)


@dataclass(frozen=True)
class Temper:
    calls_at: float  # the chance of being lowest at which it calls
    impatience: float  # how much lower that is for each lap played
    first_call: int  # laps before it thinks of calling
    notices: float  # the chance that it notices a card to throw at a target
    throws_others: bool  # other seats' cards too
    blur: float  # how many points it misjudges a move by


@dataclass(frozen=True)
class Policy:
    """One decision: a throw if there is a good one, else the legal move that is worth most."""

    temper: Temper
    beliefs: Beliefs
    state: State
    laps: float
    seed: int

    def choose(self) -> Move | None:
        if throw := self._throw():
            return throw
        if not self.state["legal"]:
            return None
        lot = rng_for_move(self.seed, self.state)
        blur = self.temper.blur
        return dict(max(self.state["legal"], key=lambda m: self._worth(m) + lot.gauss(0, blur)))

    def _throw(self) -> Move | None:
        view, beliefs = self.state["view"], self.beliefs
        if not may_throw(self.state):
            return None
        face = view["discard_top"]
        matches = [slot for slot, known in beliefs.faces.items() if known == face]
        best = max(matches, key=self._worth_of_throwing, default=None)
        if best is None or self._worth_of_throwing(best) <= 0:
            return None
        # One lot for each target, however often the bot is asked.
        lot = chance(self.seed, beliefs.seat, view["round"], view["target"])
        return throw_move(self.state, *best) if lot.random() < self.temper.notices else None

    def _worth_of_throwing(self, slot: Slot) -> float:
        beliefs = self.beliefs
        if slot[0] == beliefs.seat:
            return beliefs.value(slot)
        if not self.temper.throws_others:
            return 0
        gift = max([0, *map(beliefs.value, beliefs.hand(beliefs.seat))])
        return gift + (gift - beliefs.value(slot)) / (beliefs.seats - 1)

    def _worth(self, move: Move) -> float:
        view, beliefs = self.state["view"], self.beliefs
        match move["type"]:
            case "fox":
                return A_GOOD_CALL if self._should_call() else -A_GOOD_CALL
            case "draw":
                return self._worth_of_drawing()
            case "take":
                return self._worth_of_laying(view["discard_top"], (beliefs.seat, move["slot"]))
            case "replace":
                return self._worth_of_laying(view["drawn"], (beliefs.seat, move["slot"]))
            case "discard":
                return A_POWER
            case "give":
                return beliefs.value((beliefs.seat, move["slot"]))
            case "peek":
                return self._worth_of_peeking((move["owner"], move["slot"]))
            case "swap":
                one, other = swapped_slots(move)
                return self._worth_of_trading(one, other) + self._worth_of_trading(other, one)
        return 0

    def _should_call(self) -> bool:
        temper = self.temper
        needed = temper.calls_at - temper.impatience * self.laps
        return self.laps >= temper.first_call and self.beliefs.chance_of_lowest() >= needed

    def _worth_of_drawing(self) -> float:
        hand = self.beliefs.hand(self.beliefs.seat)
        best = max((self._worth_of_laying(0, slot) for slot in hand), default=0)
        return sum(max(best - face, A_POWER) for face in DRAWN_FACES) / len(DRAWN_FACES)

    def _worth_of_laying(self, face: int, slot: Slot) -> float:
        beliefs = self.beliefs
        if slot not in beliefs.cards:
            return -face
        if slot not in beliefs.faces:
            return beliefs.value(slot) - face + KNOWING_A_CARD
        if beliefs.faces[slot] == SHEEP:
            return THE_SHEEP_TRAP
        return beliefs.faces[slot] - face

    def _worth_of_peeking(self, slot: Slot) -> float:
        # Even a look at a known card is worth more than a skip, which would end a 12's swap too.
        if slot in self.beliefs.faces:
            return KNOWING_A_CARD / 4
        return KNOWING_A_CARD * (2 if slot[0] == self.beliefs.seat else 1)

    def _worth_of_trading(self, slot: Slot, for_slot: Slot) -> float:
        beliefs = self.beliefs
        if slot[0] != beliefs.seat:
            return 0
        learned = (for_slot in beliefs.faces) - (slot in beliefs.faces)
        return beliefs.value(slot) - beliefs.value(for_slot) + learned * KNOWING_A_CARD
