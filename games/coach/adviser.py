"""What the coach needs of each game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple

from games.bots.bot import Advice, Move, State
from games.engine import Match
from games.engine.game import Json


class Scale(NamedTuple):
    """The least loss of each verdict. A move within `alike` at a quick look is not played out."""

    alike: float
    inaccuracy: float
    mistake: float
    blunder: float


class QuickLook(NamedTuple):
    """Each real choice with its worth as `hard` sees it, best first, and why that is best."""

    ranked: Sequence[tuple[Move, float]]
    explain: Callable[[], Advice]
    is_obvious: bool = False  # finding the best is nothing to be praised for


class Adviser(ABC):
    """Follows one seat through one round. It is given that seat's states and nothing else."""

    # Points on the other seats' mean score, or percentage points of the chance of winning.
    unit: ClassVar[Literal["points", "percent"]]
    scale: ClassVar[Scale]
    samples: ClassVar[int]  # the most for one comparison

    @abstractmethod
    def observe(self, state: State) -> None: ...

    @abstractmethod
    def look(self, state: State, rng: Random) -> QuickLook | None:
        """Rank the choices in the latest state, or return None if there is no real choice."""

    @abstractmethod
    def play_outs(self, state: State, moves: Sequence[Move], rng: Random) -> Iterator[list[float]]:
        """Yield without end what each move gives, on one sample of the hidden cards at a time."""

    @abstractmethod
    def kind_of(self, state: State, played: Move, best: Move) -> str:
        """Name a mistake, by a key of `kinds.KINDS`."""

    def is_same(self, one: Move, other: Move) -> bool:
        return one == other

    def notes_on(self, state: State, played: Move, is_good: bool, rng: Random) -> Json:
        """What the game adds to a decision."""
        return {}

    # These see every card. They are for luck and memory, and no verdict depends on them.

    @staticmethod
    @abstractmethod
    def outlook(position: Any) -> list[float]:
        """About what each seat will score in this round, by its true cards. Less is better."""

    @staticmethod
    def memory_of(positions: Sequence[Match], seat: int) -> dict[str, list[Json]]:
        """The round's `slips` and `throws`."""
        return {}
