"""The bot interface, its base classes, the random bot, and the bots' seeded random generators."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Protocol, TypeVar

State = Mapping[str, Any]
Move = dict[str, Any]
Reason = tuple[str, dict[str, int | str]]  # an Advice's `why` and `values`


@dataclass(frozen=True)
class Advice:
    """A hint: the move of `hard`, and why. Translate `why`, then fill it in with `values`.

    The values `card` and `yours` are cards' numbers, which `why` has after "the" and "your".
    """

    move: Move
    why: str
    values: dict[str, int | str] = field(default_factory=dict)


class Bot(Protocol):
    def observe(self, state: State) -> None:
        """Take in the seat's next `state` message. The first may be that of any deal."""

    def choose(self) -> Move | None:
        """Return one of the last state's `legal` moves, or a throw. None only if `legal` is empty.

        It must leave the bot unchanged, and depend only on the seed and the states since the last
        deal, so that a bot that is rebuilt in another process chooses the same.
        """


class ForgetfulBot(ABC):
    """Base class of bots that keep only the last state and pick a legal move. They never throw."""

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
        """Return one of the state's legal moves."""


class RandomBot(ForgetfulBot):
    """Picks any of the legal moves with equal chance, in any game."""

    def pick(self, state: State) -> Move:
        return dict(rng_for_move(self._seed, state).choice(state["legal"]))


class Observer(Protocol):
    def observe(self, state: State) -> None: ...


class StateFollower(ABC):
    """Base class of the card counters: it skips a repeated state, and notices a missed one."""

    _seq: int | None = None

    def observe(self, state: State) -> None:
        if state["seq"] != self._seq:
            self._update(state, after_gap=state["seq"] - 1 != self._seq)
            self._seq = state["seq"]

    @abstractmethod
    def _update(self, state: State, *, after_gap: bool) -> None:
        """Take in a new state. `after_gap` is true if the state before it was not observed."""


CountT = TypeVar("CountT", bound=Observer)


class CountingBot(ForgetfulBot, Generic[CountT]):
    """Base class of the search bots: it also passes each state to a card counter."""

    def __init__(self, seed: int, count: CountT) -> None:
        super().__init__(seed)
        self._count = count

    def observe(self, state: State) -> None:
        self._count.observe(state)
        super().observe(state)

    def advise(self, states: Sequence[State]) -> Advice | None:
        """Observe the states, and return a hint for the last, or None if it has no legal move."""
        for state in states:
            self.observe(state)
        return self.explain(self._state) if self._state and self._state["legal"] else None

    @abstractmethod
    def explain(self, state: State) -> Advice:
        """Return the move that `pick` would choose, with the reason for it."""


def chance(seed: int, *occasion: object) -> Random:
    """Return a random generator that always gives the same numbers for the same arguments.

    A bot must take all its randomness from here, so that a rebuilt bot chooses the same. The `repr`
    of `occasion` is part of the seed.
    """
    return Random(repr((seed, *occasion)))


def rng_for_move(seed: int, state: State) -> Random:
    """Return the random generator for the seat's choice in this state."""
    return chance(seed, state["seat"], state["seq"])
