"""The `hard` bot of FOX!: it counts the cards, reads the others, and plays for the match."""

from games.bots.bot import Move, State
from games.bots.fox.hard.counting import Count
from games.bots.fox.hard.decision import Decision, throwable


class HardBot:
    """It uses no chance, and so no seed."""

    def __init__(self, seed: int = 0) -> None:
        self._state: State | None = None
        self._count: Count | None = None

    def observe(self, state: State) -> None:
        last, self._state = self._state, state
        if last and _place(last) == _place(state):
            return
        if state["view"]["phase"] == "over":
            self._count = None
        elif self._count and last and (last["seat"], last["seq"] + 1) == _place(state):
            self._count.follow(state["view"])
        else:
            # A new deal, or a missed state, after which any card may be anywhere.
            self._count = Count(state)

    def choose(self) -> Move | None:
        legal = self._state["legal"] if self._state else []
        if legal and legal[0]["type"] == "ready":
            return dict(legal[0])
        decision = self.weigh()
        return decision.best() if decision else None

    def weigh(self) -> Decision | None:
        """The decision that the seat faces, if it has one."""
        state, count = self._state, self._count
        if state is None or count is None or not (state["legal"] or throwable(count, state)):
            return None
        return Decision(count, state)


def _place(state: State) -> tuple[int, int]:
    return state["seat"], state["seq"]
