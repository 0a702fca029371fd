"""The Fuji Flush bots: a rule of thumb, a glance ahead, and a long look with the cards counted."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from games.bots.bot import Advice, Bot, Move, State, chance
from games.bots.fuji_flush import hints
from games.bots.fuji_flush.counting import Count, unseen_cards
from games.bots.fuji_flush.search import Prospect, prospects, rule_of_thumb


class ThumbBot:
    """Joins forces if it can, else sheds its lowest card. Now and then it plays any card."""

    def __init__(self, seed: int, *, slips: float) -> None:
        self._seed = seed
        self._slips = slips
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        if state is None or not state["legal"]:
            return None
        view, lot = state["view"], chance(self._seed, state["seat"], state["seq"])
        if lot.random() < self._slips:
            return dict(lot.choice(state["legal"]))
        return _play(state, rule_of_thumb(view["hands"][state["seat"]], view["table"]))


class SearchBot:
    def __init__(self, seed: int, *, guesses: int, counts: bool) -> None:
        self._seed = seed
        self._guesses = guesses
        self._counts = counts
        self._count = Count()
        self._state: State | None = None

    def observe(self, state: State) -> None:
        if self._counts:
            self._count.observe(state)
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        if state is None or not state["legal"]:
            return None
        if len(state["legal"]) == 1:
            return dict(state["legal"][0])
        return _play(state, self._best(state).card)

    def advise(self) -> Advice | None:
        state = self._state
        if state is None or not state["legal"]:
            return None
        return hints.explain(state, self._best(state), unseen_cards(state, self._count.discards))

    def _best(self, state: State) -> Prospect:
        unseen = unseen_cards(state, self._count.discards)
        lot = chance(self._seed, state["seat"], state["seq"])
        return max(prospects(state, unseen, self._guesses, lot), key=lambda found: found.wins)


def _play(state: State, card: int) -> Move:
    return {"seat": state["seat"], "type": "play", "card": card}


_hard = partial(SearchBot, guesses=160, counts=True)

BOTS: Mapping[str, Callable[[int], Bot]] = {
    "easy": partial(ThumbBot, slips=0.25),
    "medium": partial(SearchBot, guesses=2, counts=False),
    "hard": _hard,
}


def advise(states: Sequence[State]) -> Advice | None:
    bot = _hard(0)
    for state in states:
        bot.observe(state)
    return bot.advise()
