"""FOX!'s `hard` bot, which counts the cards, models its opponents and plays to win the match."""

from games.bots.bot import Move, State
from games.bots.fox.hard.counting import CardCounter
from games.bots.fox.hard.decision import Decision, throwable_slots
from games.bots.fox.hard.weights import LEARNED, Weights


class HardBot:
    """Makes the move of highest value. It uses no randomness, so it ignores its seed."""

    def __init__(self, seed: int = 0, *, weights: Weights = LEARNED) -> None:
        self._weights = weights
        self._state: State | None = None
        self._counter: CardCounter | None = None

    def observe(self, state: State) -> None:
        last, self._state = self._state, state
        if last and _seat_and_seq(last) == _seat_and_seq(state):
            return
        if state["view"]["phase"] == "over":
            self._counter = None
        elif self._counter and last and (last["seat"], last["seq"] + 1) == _seat_and_seq(state):
            self._counter.follow(state["view"])
        else:
            # A new deal, or a missed state, after which any card may be anywhere.
            self._counter = CardCounter(state, self._weights)

    def choose(self) -> Move | None:
        legal = self._state["legal"] if self._state else []
        if legal and legal[0]["type"] == "ready":
            return dict(legal[0])
        decision = self.decision()
        return decision.best_move() if decision else None

    def decision(self) -> Decision | None:
        """Return the decision that the seat faces, or None if it can neither move nor throw."""
        state, counter = self._state, self._counter
        if (
            state is None
            or counter is None
            or not (state["legal"] or throwable_slots(counter, state))
        ):
            return None
        return Decision(counter, state)


def _seat_and_seq(state: State) -> tuple[int, int]:
    return state["seat"], state["seq"]
