"""What every bot can do, and the only chance that it may use."""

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
    """A hint: what `hard` would do, and why. Translate `why`, then fill it in with `values`."""

    move: Move
    why: str
    values: dict[str, int | str] = field(default_factory=dict)


class Bot(Protocol):
    def observe(self, state: State) -> None:
        """Take in the seat's next `state` message. The first may be that of any deal."""

    def choose(self) -> Move | None:
        """One of the last state's `legal` moves or a throw; None only if `legal` is empty.

        It leaves the bot unchanged, and depends only on the seed and the states since the last
        deal, so a bot that is rebuilt elsewhere chooses the same.
        """


class ForgetfulBot(ABC):
    """A bot that picks among the last state's legal moves, and never throws."""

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


class RandomBot(ForgetfulBot):
    """Any of the legal moves, evenly. Never a throw."""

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
    """Goes by the last state, and by a count of the cards that it keeps up through them all."""

    def __init__(self, seed: int, count: CountT) -> None:
        super().__init__(seed)
        self._count = count

    def observe(self, state: State) -> None:
        self._count.observe(state)
        super().observe(state)

    def advise(self, states: Sequence[State]) -> Advice | None:
        """Take in the states, and give a hint for the last."""
        for state in states:
            self.observe(state)
        return self.explain(self._state) if self._state and self._state["legal"] else None

    @abstractmethod
    def explain(self, state: State) -> Advice:
        """What it would pick, and why."""


def chance(seed: int, *occasion: object) -> Random:
    """A generator for one occasion, which gives the same numbers each time it is asked for."""
    return Random(repr((seed, *occasion)))


def rng_for_move(seed: int, state: State) -> Random:
    """Return the random generator for the seat's choice in this state."""
    return chance(seed, state["seat"], state["seq"])
