"""The house bots. Each sees its own seat's `state` messages and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from games.bots import fox, fuji_flush, svalta_rav
from games.bots.bot import Advice, Bot, RandomBot, State

__all__ = ["LEVELS", "Advice", "Bot", "advise", "make_bot"]

LEVELS = ("random", "easy", "medium", "hard")


class _Package(Protocol):
    """The exports that each game's package of bots must have."""

    @property
    def BOTS(self) -> Mapping[str, Callable[[int], Bot]]: ...  # noqa: N802

    def advise(self, states: Sequence[State]) -> Advice | None: ...


_PACKAGES: Mapping[str, _Package] = {"fox": fox, "fuji_flush": fuji_flush, "svalta_rav": svalta_rav}


def make_bot(game_key: str, level: str, seed: int) -> Bot:
    package = _package(game_key)
    if level not in LEVELS:
        raise ValueError(f"There is no bot level {level!r}. The levels are {', '.join(LEVELS)}.")
    return RandomBot(seed) if level == "random" else package.BOTS[level](seed)


def advise(game_key: str, states: Sequence[State]) -> Advice | None:
    """Return a hint from one seat's states since the last deal, or None if it has no move."""
    return _package(game_key).advise(states)


def _package(game_key: str) -> _Package:
    if game_key not in _PACKAGES:
        raise ValueError(f"No bot plays {game_key!r}. They play {', '.join(_PACKAGES)}.")
    return _PACKAGES[game_key]
