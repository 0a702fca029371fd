"""Plain Fuji Flush players: they join forces when that is strong, else shed their lowest card."""

from collections.abc import Callable, Mapping
from functools import partial

from benchmarks.plain_players import RulePlayer
from games.bots.bot import Bot, Move, State
from games.engine.fuji_flush.cards import worth


def _join_or_shed(state: State, *, strong: int, must_lead: bool) -> Move:
    table, legal = state["view"]["table"], list[Move](state["legal"])
    needed = max([strong, *filter(None, state["view"]["worth"])]) if must_lead else strong

    def joined(move: Move) -> int:
        return worth(table, move["card"]) + move["card"] if move["card"] in table else 0

    best = max(legal, key=joined)
    return best if joined(best) >= needed else min(legal, key=lambda move: move["card"])


PLAYERS: Mapping[str, Callable[[int], Bot]] = {
    "eager": partial(RulePlayer, partial(_join_or_shed, strong=1, must_lead=False)),
    "steady": partial(RulePlayer, partial(_join_or_shed, strong=10, must_lead=False)),
    "wary": partial(RulePlayer, partial(_join_or_shed, strong=8, must_lead=True)),
}
