"""A player with no memory, made from one habit."""

from collections.abc import Callable

from games.bots.bot import Move, State


class HabitPlayer:
    def __init__(self, habit: Callable[[State], Move], seed: int) -> None:
        self._habit = habit
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        if state is None or not state["legal"]:
            return None
        return dict(self._habit(state) if len(state["legal"]) > 1 else state["legal"][0])
