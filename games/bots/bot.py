"""What every bot can do, and the only chance that it may use."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

State = Mapping[str, Any]
Move = dict[str, Any]
Reason = tuple[str, dict[str, int | str]]  # an Advice's `why` and `values`


class Bot(Protocol):
    def observe(self, state: State) -> None:
        """Take in the seat's next `state` message. The first may be that of any deal."""

    def choose(self) -> Move | None:
        """One of the last state's `legal` moves or a throw; None only if `legal` is empty.

        It leaves the bot unchanged, and depends only on the seed and the states since the last
        deal, so a bot that is rebuilt elsewhere chooses the same.
        """


class ForgetfulBot(ABC):
    """A bot that goes by the last state alone, and never throws."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._state: State | None = None

    def observe(self, state: State) -> None:
        self._state = state

    def choose(self) -> Move | None:
        state = self._state
        return dict(self.pick(state)) if state and state["legal"] else None

    @abstractmethod
    def pick(self, state: State) -> Move:
        """One of the state's legal moves."""


@dataclass(frozen=True)
class Advice:
    """A hint: what `hard` would do, and why. Translate `why`, then fill it in with `values`."""

    move: Move
    why: str
    values: dict[str, int | str] = field(default_factory=dict)


def chance(seed: int, *occasion: object) -> Random:
    """A generator for one occasion, which gives the same numbers each time it is asked for."""
    return Random(repr((seed, *occasion)))
