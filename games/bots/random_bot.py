"""The bot that plays any game, with no idea of it."""

from games.bots.bot import Move, State, chance


class RandomBot:
    """Any of the legal moves, evenly. Never a throw."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        if state is None or not state["legal"]:
            return None
        return dict(chance(self._seed, state["seat"], state["seq"]).choice(state["legal"]))
