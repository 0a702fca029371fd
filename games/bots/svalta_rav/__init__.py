"""The Svälta räv bots. `easy` follows a heuristic, and `medium` and `hard` search."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from games.bots.bot import Advice, Bot, CountingBot, ForgetfulBot, Move, State, rng_for_move
from games.bots.svalta_rav import hints
from games.bots.svalta_rav.counting import CardCounter
from games.bots.svalta_rav.search import Comparison, compare_ranks
from games.engine.svalta_rav.cards import RANK

MEDIUM_SAMPLES, HARD_SAMPLES = 3, 240


class HeuristicBot(ForgetfulBot):
    """Plays its highest card that fits, or its lowest if the highest total wins."""

    def pick(self, state: State) -> Move:
        return dict(state["legal"][0 if state["options"]["first_to_limit_wins"] else -1])


class SearchBot(CountingBot[CardCounter]):
    """Counts the cards, and plays out the round after each choice, on sampled deals."""

    def __init__(self, seed: int, *, max_samples: int) -> None:
        super().__init__(seed, CardCounter())
        self._max_samples = max_samples

    def pick(self, state: State) -> Move:
        return _chosen_move(state, self._compare(state))

    def explain(self, state: State) -> Advice:
        comparison = self._compare(state)
        return hints.explain(state, self._count, _chosen_move(state, comparison), comparison)

    def _compare(self, state: State) -> Comparison | None:
        """Compare the two ranks that the seat can play. Return None if it has no such choice."""
        ranks = {RANK[move["card"]] for move in state["legal"] if move["type"] == "play"}
        if len(ranks) < 2:
            return None
        rng = rng_for_move(self._seed, state)
        return compare_ranks(
            state, self._count, min(ranks), max(ranks), max_samples=self._max_samples, rng=rng
        )


def _chosen_move(state: State, comparison: Comparison | None) -> Move:
    if comparison is None:
        return dict(state["legal"][0])
    plays = {RANK[move["card"]]: move for move in state["legal"]}
    return dict(plays[comparison.rank])


_hard = partial(SearchBot, max_samples=HARD_SAMPLES)

BOTS: Mapping[str, Callable[[int], Bot]] = {
    "easy": HeuristicBot,
    "medium": partial(SearchBot, max_samples=MEDIUM_SAMPLES),
    "hard": _hard,
}


def advise(states: Sequence[State]) -> Advice | None:
    return _hard(0).advise(states)
