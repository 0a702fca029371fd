"""Plain FOX! players: a memory and fixed thresholds, with no counting and no odds.

`hard` is trained on players that `benchmarks/training/field.py` draws by lot, and on none of these.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from games.bots.bot import Bot, Move, State
from games.bots.fox.beliefs import Memory
from games.bots.fox.moves import Slot, may_throw, swapped_slots, throw_move
from games.bots.fox.tracking import Tracker
from games.engine.fox.cards import SHEEP


@dataclass(frozen=True)
class Thresholds:
    max_take: int  # the highest discard that it takes
    max_call: float  # the highest sum that it calls with
    calls_blind: bool  # whether it calls while it has unseen cards
    throws_own: bool
    throws_others: bool
    lead: float | None = None  # it also calls when it reckons that it is lowest by this much
    unseen: float = 6.2  # what a card counts as until it has been seen; only faces are ints
    kept: float | None = None  # the same for one that another player has chosen to keep
    drop: float = 0  # how much less another seat's unseen card counts for each lap
    memory: Memory = field(default_factory=Memory)


class PlainPlayer:
    def __init__(self, thresholds: Thresholds, seed: int) -> None:
        self._thresholds, self._seed = thresholds, seed
        self._tracker = Tracker()
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._tracker.observe(state)
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        if state is None or not (state["legal"] or may_throw(state)):
            return None
        seat, thresholds = state["seat"], self._thresholds
        faces = thresholds.memory.recall(
            self._tracker, seat, len(state["view"]["hands"]), self._seed
        )
        if throw := self._throw(state, faces):
            return throw
        if not state["legal"]:
            return None
        laps = self._tracker.turns / len(state["view"]["hands"])
        theirs = max(thresholds.unseen - thresholds.drop * laps, 2.5)
        guesses = {(True, False): thresholds.unseen, (True, True): thresholds.unseen}
        guesses |= {(False, False): theirs, (False, True): thresholds.kept or theirs}
        values = {
            slot: faces.get(slot, guesses[slot[0] == seat, card.chosen])
            for slot, card in self._tracker.cards.items()
        }
        own = {slot: value for (owner, slot), value in values.items() if owner == seat}
        return dict(max(state["legal"], key=lambda move: self._priority(move, state, values, own)))

    def _throw(self, state: State, faces: Mapping[Slot, int]) -> Move | None:
        seat, view, thresholds = state["seat"], state["view"], self._thresholds
        if not thresholds.throws_own or not may_throw(state):
            return None
        for (owner, slot), face in faces.items():
            if face == view["discard_top"] and (
                face > 0 if owner == seat else thresholds.throws_others
            ):
                return throw_move(state, owner, slot)
        return None

    def _calls(self, state: State, values: Mapping[Slot, float], own: Mapping[int, float]) -> bool:
        thresholds, sums = self._thresholds, [0.0] * len(state["view"]["hands"])
        if not thresholds.calls_blind and any(isinstance(one, float) for one in own.values()):
            return False
        for (owner, _), value in values.items():
            sums[owner] += value
        total = sums.pop(state["seat"])
        leads = thresholds.lead is not None and total + thresholds.lead <= min(sums)
        return leads or total <= thresholds.max_call

    def _priority(
        self, move: Move, state: State, values: Mapping[Slot, float], own: Mapping[int, float]
    ) -> float:
        """Rank a move. The result is above 0 if the player's thresholds call for the move."""
        view, thresholds = state["view"], self._thresholds
        match move["type"]:
            case "fox":
                return 100 if self._calls(state, values, own) else -100
            case "take":
                top, old = view["discard_top"], own[move["slot"]]
                return old - top - 1 if top <= thresholds.max_take and old != SHEEP else -1
            case "replace":
                old = own.get(move["slot"], 0)
                return -100 if old == SHEEP else old - view["drawn"] - 0.1
            case "give":
                return own[move["slot"]]
            case "peek":
                unseen = isinstance(values[move["owner"], move["slot"]], float)
                return unseen * (2 if move["owner"] == move["seat"] else 1)
            case "swap":
                one, other = (values[slot] for slot in swapped_slots(move))
                side = (move["owner"] == move["seat"]) - (move["other_owner"] == move["seat"])
                return float(side * (one - other))
        return 0


PLAYERS: Mapping[str, Callable[[int], Bot]] = {
    "quiet": partial(
        PlainPlayer,
        Thresholds(
            max_take=4, max_call=10, calls_blind=False, throws_own=False, throws_others=False
        ),
    ),
    "hasty": partial(
        PlainPlayer,
        Thresholds(max_take=5, max_call=10, calls_blind=True, throws_own=True, throws_others=False),
    ),
    "sharp": partial(
        PlainPlayer,
        Thresholds(max_take=3, max_call=5, calls_blind=False, throws_own=True, throws_others=True),
    ),
    "early": partial(PlainPlayer, Thresholds(4, 0, True, True, True, lead=3, unseen=6.0)),
    "reckoning": partial(PlainPlayer, Thresholds(4, 0, True, True, True, lead=4, kept=3.5)),
    "doubting": partial(PlainPlayer, Thresholds(4, 0, True, True, True, lead=5, drop=1)),
    "wary": partial(PlainPlayer, Thresholds(3, 0, True, True, True, lead=9, unseen=5.5)),
    "forgetful": partial(
        PlainPlayer,
        Thresholds(5, 6, True, True, False, lead=6, memory=Memory(0.9, 0.5, 0.6, mixes_up=0.1)),
    ),
}
