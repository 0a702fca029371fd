"""The Fuji Flush bots: a rule of thumb, kept loosely or well, and a search with cards counted."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from games.bots.bot import Advice, Bot, CountingBot, ForgetfulBot, Move, State, rng_for_move
from games.bots.fuji_flush import hints
from games.bots.fuji_flush.counting import Count
from games.bots.fuji_flush.search import Prospect, prospects, rule_of_thumb

GUESSES = 160


class ThumbBot(ForgetfulBot):
    """Joins forces if it can, else sheds its lowest card. When it slips, it plays any card."""

    def __init__(self, seed: int, *, slips: float) -> None:
        super().__init__(seed)
        self._slips = slips

    def pick(self, state: State) -> Move:
        view, lot = state["view"], rng_for_move(self._seed, state)
        if lot.random() < self._slips:
            return dict(lot.choice(state["legal"]))
        return _play(state, rule_of_thumb(view["hands"][state["seat"]], view["table"]))


class SearchBot(CountingBot[Count]):
    """Counts the cards, and tries each of its own against guesses at the other hands."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, Count())

    def pick(self, state: State) -> Move:
        if len(state["legal"]) == 1:
            return dict(state["legal"][0])
        return _play(state, self._best(state).card)

    def explain(self, state: State) -> Advice:
        return hints.explain(state, self._best(state), self._count.unseen(state))

    def _best(self, state: State) -> Prospect:
        unseen, lot = self._count.unseen(state), rng_for_move(self._seed, state)
        return max(prospects(state, unseen, GUESSES, lot), key=lambda found: found.wins)


def _play(state: State, card: int) -> Move:
    return {"seat": state["seat"], "type": "play", "card": card}


BOTS: Mapping[str, Callable[[int], Bot]] = {
    "easy": partial(ThumbBot, slips=0.6),
    "medium": partial(ThumbBot, slips=0),
    "hard": SearchBot,
}


def advise(states: Sequence[State]) -> Advice | None:
    return SearchBot(0).advise(states)
