"""A bot's thinking, which a worker does in a child process.

A thread cannot be stopped, but a process's alarm can interrupt an endless loop. The child keeps
nothing between two calls, and imports no Django.
"""

import pickle
import signal
import traceback
from typing import NamedTuple

from common.cores import use_every_core
from games.engine.game import Json


class Answer(NamedTuple):
    pickled_bot: bytes  # as it is after the states
    choice: object


class BotFailed(Exception):
    """Has the type and the traceback of a bot's error, but not its text, which may hold a card."""


def think(pickled_bot: bytes, states: list[Json], seconds: float) -> Answer:
    """Give a bot these states and ask for its move. It is stopped after `seconds`."""
    use_every_core()
    bot = pickle.loads(pickled_bot)
    signal.signal(signal.SIGALRM, _stop)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds)
            for state in states:
                bot.observe(state)
            choice = bot.choose()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except Exception as error:
        raise BotFailed(without_text(error)) from None
    return Answer(pickle.dumps(bot), choice)


def without_text(error: Exception) -> str:
    return f"{type(error).__name__}:\n{''.join(traceback.format_tb(error.__traceback__))}"


def _stop(*_: object) -> None:
    raise TimeoutError
