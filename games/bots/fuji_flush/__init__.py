"""The Fuji Flush bots."""

from collections.abc import Sequence
from functools import partial

from games.bots.bot import Advice, Move, State, chance
from games.engine.fuji_flush.cards import worth
from games.engine.refusal import gettext_noop


class ThumbBot:
    """Joins forces when that is strong, else sheds its lowest card. It may slip."""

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
        lot, table = chance(self._seed, state["seat"], state["seq"]), state["view"]["table"]
        if lot.random() < self._slips:
            return dict(lot.choice(state["legal"]))
        joins = (move for move in state["legal"] if worth(table, move["card"]) >= 6)
        return dict(next(joins, state["legal"][0]))


BOTS = {
    "easy": partial(ThumbBot, 0.5),
    "medium": partial(ThumbBot, 0.15),
    "hard": partial(ThumbBot, 0),
}


def advise(states: Sequence[State]) -> Advice | None:
    bot = BOTS["hard"](0)
    for state in states:
        bot.observe(state)
    if (move := bot.choose()) is None:
        return None
    if move["card"] in states[-1]["view"]["table"]:
        return Advice(move, gettext_noop("Join forces."))
    return Advice(move, gettext_noop("Shed your lowest card."))
