"""The plan of a simulation (game, players, options and seed), read from command-line input."""

import shlex
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from games.bots import LEVELS, Bot, make_bot
from games.engine import GAMES, Game
from games.engine.options import InvalidSetup, Options, quote

RUN_PREFIX = "run:"
ANSWER_SECONDS = 10.0
MAX_ANSWER_SECONDS = 86_400

MakeBot = Callable[[int], Bot]


class InvalidPlan(ValueError):
    """The simulation cannot be played as asked. The message names the cause."""


@dataclass(frozen=True)
class Command:
    """The command line and the time limit of a `run:` program."""

    words: tuple[str, ...]
    answer_seconds: float


@dataclass(frozen=True)
class Plan:
    game: Game[Any]
    players: Sequence[MakeBot | Command]  # by seat
    options: Options
    matches: int
    seed: int
    keeps_records: bool = False


def read_plan(
    game_key: str,
    bots: Sequence[str],
    options: Mapping[str, object],
    *,
    matches: int,
    seed: int,
    keeps_records: bool = False,
    answer_seconds: float = ANSWER_SECONDS,
) -> Plan:
    """Validate the arguments of `ravspel simulate` and return their plan, or raise InvalidPlan."""
    if game_key not in GAMES:
        raise InvalidPlan(f"unknown game {quote(game_key)}; the games are {', '.join(GAMES)}")
    game = GAMES[game_key]
    if len(bots) not in game.seats:
        raise InvalidPlan(
            f"{game_key} has {game.seats[0]} to {game.seats[-1]} seats, and each needs a --bot; "
            f"you gave {len(bots)}"
        )
    try:
        setup = game.make_setup(len(bots), options)
    except InvalidSetup as error:
        raise InvalidPlan(str(error)) from None
    players = [_read_player(game_key, bot, answer_seconds) for bot in bots]
    return Plan(game, players, setup.options, matches, seed, keeps_records)


def _read_player(game_key: str, bot: str, answer_seconds: float) -> MakeBot | Command:
    if bot in LEVELS:
        return partial(make_bot, game_key, bot)
    if not bot.startswith(RUN_PREFIX):
        raise InvalidPlan(
            f"unknown bot {quote(bot)}; a bot is {', '.join(LEVELS)} or {RUN_PREFIX}COMMAND"
        )
    return read_command(bot, answer_seconds)


def read_command(bot: str, answer_seconds: float) -> Command:
    try:
        words = tuple(shlex.split(bot.removeprefix(RUN_PREFIX)))
    except ValueError as error:
        raise InvalidPlan(f"the command of {quote(bot)} cannot be read: {error}") from None
    if not words:
        raise InvalidPlan(f"{RUN_PREFIX} needs a command after it")
    if shutil.which(words[0]) is None:
        raise InvalidPlan(f"the program {words[0]!r} was not found, or may not be run")
    return Command(words, answer_seconds)
