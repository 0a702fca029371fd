"""The house bots. Each sees its own seat's `state` messages and nothing else."""

from collections.abc import Callable, Mapping

from games.bots import fox
from games.bots.bot import Bot
from games.bots.random_bot import RandomBot

__all__ = ["LEVELS", "Bot", "make_bot"]

LEVELS = ("random", "easy", "medium")

_BOTS: Mapping[str, Mapping[str, Callable[[int], Bot]]] = {"fox": fox.BOTS}


def make_bot(game_key: str, level: str, seed: int) -> Bot:
    if game_key not in _BOTS:
        raise ValueError(f"No bot plays {game_key!r}. They play {', '.join(_BOTS)}.")
    if level not in LEVELS:
        raise ValueError(f"There is no bot level {level!r}. The levels are {', '.join(LEVELS)}.")
    return RandomBot(seed) if level == "random" else _BOTS[game_key][level](seed)
