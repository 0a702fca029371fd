"""Simple opponents to measure `hard` against. Each game has a module that exports PLAYERS."""

from collections.abc import Callable

from games.bots.bot import ForgetfulBot, Move, State


class RulePlayer(ForgetfulBot):
    """A player with no memory, which chooses by one fixed rule."""

    def __init__(self, rule: Callable[[State], Move], seed: int) -> None:
        super().__init__(seed)
        self._rule = rule

    def pick(self, state: State) -> Move:
        return dict(self._rule(state) if len(state["legal"]) > 1 else state["legal"][0])
