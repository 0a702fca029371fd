"""Plain FOX! players: a perfect memory and fixed thresholds, with no counting and no odds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from games.bots.bot import Bot, Move, State
from games.bots.fox.moves import Slot, may_throw, swapped_slots, throw_move
from games.bots.fox.tracking import Tracker
from games.engine.fox.cards import SHEEP

UNSEEN = 6.2  # what a card counts as until it has been seen


@dataclass(frozen=True)
class Thresholds:
    max_take: int  # the highest discard that it takes
    max_call: float  # the highest sum that it calls with
    calls_blind: bool  # whether it calls while it has unseen cards
    throws_own: bool
    throws_others: bool


class PlainPlayer:
    def __init__(self, thresholds: Thresholds, seed: int) -> None:
        self._thresholds = thresholds
        self._tracker = Tracker()
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._tracker.observe(state)
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        if state is None:
            return None
        if throw := self._throw(state):
            return throw
        if not state["legal"]:
            return None
        values = {
            slot: card.seen.face if card.seen else UNSEEN
            for slot, card in self._tracker.cards.items()
        }
        own = {slot: value for (owner, slot), value in values.items() if owner == state["seat"]}
        return dict(max(state["legal"], key=lambda move: self._priority(move, state, values, own)))

    def _throw(self, state: State) -> Move | None:
        seat, view, thresholds = state["seat"], state["view"], self._thresholds
        if not thresholds.throws_own or not may_throw(state):
            return None
        for (owner, slot), card in self._tracker.cards.items():
            if card.seen and card.seen.face == view["discard_top"]:
                wanted = card.seen.face > 0 if owner == seat else thresholds.throws_others
                if wanted:
                    return throw_move(state, owner, slot)
        return None

    def _priority(
        self, move: Move, state: State, values: Mapping[Slot, float], own: Mapping[int, float]
    ) -> float:
        """Rank a move. The result is above 0 if the player's thresholds call for the move."""
        view, thresholds = state["view"], self._thresholds
        match move["type"]:
            case "fox":
                sure = thresholds.calls_blind or UNSEEN not in own.values()
                return 100 if sure and sum(own.values()) <= thresholds.max_call else -100
            case "take":
                top, old = view["discard_top"], own[move["slot"]]
                return old - top - 1 if top <= thresholds.max_take and old != SHEEP else -1
            case "replace":
                old = own.get(move["slot"], 0)
                return -100 if old == SHEEP else old - view["drawn"] - 0.1
            case "give":
                return own[move["slot"]]
            case "peek":
                unseen = values[move["owner"], move["slot"]] == UNSEEN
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
}
