"""The Svälta räv bots."""

from collections.abc import Sequence
from functools import partial

from games.bots.bot import Advice, Move, State, chance
from games.engine.refusal import gettext_noop


class ThumbBot:
    """Plays its highest card that fits. It may slip."""

    def __init__(self, slips: float, seed: int) -> None:
        self._slips = slips
        self._seed = seed
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        if state is None or not state["legal"]:
            return None
        lot = chance(self._seed, state["seat"], state["seq"])
        slips = lot.random() < self._slips
        return dict(lot.choice(state["legal"]) if slips else state["legal"][-1])


BOTS = {
    "easy": partial(ThumbBot, 0.5),
    "medium": partial(ThumbBot, 0.15),
    "hard": partial(ThumbBot, 0),
}


def advise(states: Sequence[State]) -> Advice | None:
    bot = BOTS["hard"](0)
    for state in states:
        bot.observe(state)
    move = bot.choose()
    return move and Advice(move, gettext_noop("This is the best that you can do.")) or None
