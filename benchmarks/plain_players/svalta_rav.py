"""Plain Svälta räv players: each has one fixed way to choose among the cards that fit."""

from collections.abc import Callable, Mapping
from functools import partial

from benchmarks.plain_players import RulePlayer
from games.bots.bot import Bot, Move, State
from games.engine.svalta_rav.cards import ACE, KING, RANK


def _highest(state: State, *, ace: int) -> Move:
    def height(move: Move) -> int:
        return ace if RANK[move["card"]] == ACE else RANK[move["card"]]

    return max(list[Move](state["legal"]), key=height)


def _most_held(state: State) -> Move:
    held = [RANK[card] for card in state["view"]["hands"][state["seat"]]]

    def priority(move: Move) -> tuple[int, int]:
        return held.count(RANK[move["card"]]), RANK[move["card"]]

    return max(list[Move](state["legal"]), key=priority)


PLAYERS: Mapping[str, Callable[[int], Bot]] = {
    "highest": partial(RulePlayer, partial(_highest, ace=ACE)),
    "ace-high": partial(RulePlayer, partial(_highest, ace=KING + 1)),
    "most-held": partial(RulePlayer, _most_held),
}
