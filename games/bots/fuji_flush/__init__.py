"""The Fuji Flush bots. `easy` and `medium` follow a heuristic, and `hard` searches."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from games.bots.bot import Advice, Bot, CountingBot, ForgetfulBot, Move, State, rng_for_move
from games.bots.fuji_flush import hints
from games.bots.fuji_flush.counting import CardCounter
from games.bots.fuji_flush.search import CardResult, evaluate_cards, join_or_shed

SAMPLES = 160


class HeuristicBot(ForgetfulBot):
    """Joins forces if it can, else sheds its lowest card. By `random_chance`, it plays any card."""

    def __init__(self, seed: int, *, random_chance: float) -> None:
        super().__init__(seed)
        self._random_chance = random_chance

    def pick(self, state: State) -> Move:
        view, rng = state["view"], rng_for_move(self._seed, state)
        if rng.random() < self._random_chance:
            return dict(rng.choice(state["legal"]))
        return _play_move(state, join_or_shed(view["hands"][state["seat"]], view["table"]))


class SearchBot(CountingBot[CardCounter]):
    """Counts the cards, and tries each card in its hand against samples of the other hands."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, CardCounter())

    def pick(self, state: State) -> Move:
        if len(state["legal"]) == 1:
            return dict(state["legal"][0])
        return _play_move(state, self._best(state).card)

    def explain(self, state: State) -> Advice:
        return hints.explain(state, self._best(state), self._count.unseen(state))

    def _best(self, state: State) -> CardResult:
        unseen, rng = self._count.unseen(state), rng_for_move(self._seed, state)
        results = evaluate_cards(state, unseen, SAMPLES, rng)
        return max(results, key=lambda result: result.win_chance)


def _play_move(state: State, card: int) -> Move:
    return {"seat": state["seat"], "type": "play", "card": card}


BOTS: Mapping[str, Callable[[int], Bot]] = {
    "easy": partial(HeuristicBot, random_chance=0.6),
    "medium": partial(HeuristicBot, random_chance=0),
    "hard": SearchBot,
}


def advise(states: Sequence[State]) -> Advice | None:
    return SearchBot(0).advise(states)
