"""Simple opponents to measure `hard` against. Each game has a module that exports PLAYERS."""

from collections.abc import Callable

from games.bots.bot import ForgetfulBot, Move, State


class HabitPlayer(ForgetfulBot):
    def __init__(self, habit: Callable[[State], Move], seed: int) -> None:
        super().__init__(seed)
        self._habit = habit

    def pick(self, state: State) -> Move:
        return dict(self._habit(state) if len(state["legal"]) > 1 else state["legal"][0])
