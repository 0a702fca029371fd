"""The interface that every game has. Tables, bots and records know a game by this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

import msgspec
from msgspec import Struct

from games.engine.events import Event, Place
from games.engine.figures import Figure, Tick
from games.engine.options import (
    InvalidSetup,
    Option,
    Options,
    describe_range,
    quote,
    resolve_options,
)
from games.engine.refusal import Refusal, gettext_noop

HIDDEN = "?"

Json = dict[str, Any]
Scores = tuple[tuple[int, ...], ...]
CardT = TypeVar("CardT", int, str)


class Shuffle(Protocol):
    def __call__(self, cards: Iterable[CardT], /) -> tuple[CardT, ...]:
        """The same cards in a new order, top card first."""


class Move(Struct, frozen=True, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    """A seat's move. Each game has a subclass for each type, named as in the record."""

    seat: int


class Deal(Struct, frozen=True, tag_field="type", tag="deal", forbid_unknown_fields=True):
    """The table's own move, which begins a round."""

    seat: None


DEAL = Deal(None)
AnyMove = Move | Deal


class Setup(Struct, frozen=True):
    """What is fixed for a whole match."""

    seats: int
    options: Options
    first_seat: int = 0

    def starter(self, rounds_played: int) -> int:
        return (self.first_seat + rounds_played) % self.seats

    def after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def ends_after(self, rounds_played: int, totals: Sequence[int]) -> bool:
        """For a game that has the options `limit` and `max_rounds`."""
        limit, most = int(self.options["limit"]), int(self.options["max_rounds"])
        return max(totals) >= limit or rounds_played >= most


class Position(Struct, frozen=True, gc=False, kw_only=True):
    """What the positions of all games have in common.

    A server keeps very many, and none is part of a cycle, so the collector is told to skip them.
    """

    setup: Setup
    scores: Scores
    totals: tuple[int, ...]
    in_round: bool = False
    finished: bool = False
    events: tuple[Event, ...] = ()

    def __repr__(self) -> str:
        # A position must be safe in a log line or a traceback.
        return f"<{type(self).__name__} of round {self.round}>"

    @property
    def round(self) -> int:
        """How many deals there have been."""
        return len(self.scores) + self.in_round


class Wait(Struct, frozen=True):
    """What must happen next. One clock runs for as long as the key stays the same."""

    kind: Literal["deal", "turn", "step", "nothing"]
    seats: tuple[int, ...] = ()
    key: str = ""


PositionT = TypeVar("PositionT", bound=Position)


class Game(ABC, Generic[PositionT]):
    key: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[range]
    options: ClassVar[Mapping[str, Option]]
    move_types: ClassVar[tuple[type[Move], ...]]
    figures: ClassVar[Sequence[Figure]] = ()
    # Raised when a rule changes. A match is played and replayed by the version it began with.
    rules_version: ClassVar[int] = 1
    # The options that suit a match over days. None for a game that must be played live.
    over_days: ClassVar[Options | None] = None

    # The rules

    @abstractmethod
    def start(self, setup: Setup, scores: Scores = ()) -> PositionT:
        """The position before a deal, when the rounds so far gave these scores."""

    @abstractmethod
    def deal(self, position: PositionT, shuffle: Shuffle) -> PositionT:
        """Begin the next round."""

    @abstractmethod
    def apply(self, position: PositionT, move: Move, shuffle: Shuffle) -> PositionT:
        """The position after a move in a round, or a Refusal raised before any shuffle."""

    @abstractmethod
    def legal(self, position: PositionT, seat: int) -> list[Move]:
        """The seat's moves in a round, except those that race."""

    @abstractmethod
    def wait(self, position: PositionT) -> Wait:
        """Whom a round waits for."""

    def places(self, position: PositionT) -> list[int]:
        """Each seat's place as the totals stand: lowest first, and equals share."""
        return rank(position.totals)

    def usual_length(self, setup: Setup) -> tuple[float, float]:
        """About how many deals a match has, and how many moves a deal."""
        return 1, 7.5 * setup.seats

    # What can be seen

    @abstractmethod
    def view(self, position: PositionT, seat: int | None) -> Json:
        """The game's own keys of a view, built up from what the seat (or a spectator) may know."""

    def faces_shown(self, position: PositionT, seat: int) -> list[Json]:
        """The faces that the last move showed the seat for a moment, each with its place."""
        return []

    @abstractmethod
    def reveal(self, position: PositionT) -> Json:
        """The game's own keys of a replayed position, with every card open."""

    @abstractmethod
    def tell(
        self, before: PositionT, move: AnyMove, after: PositionT, names: Sequence[str]
    ) -> Iterator[str]:
        """A move in English sentences, with every card open."""

    def count(self, before: PositionT, after: PositionT) -> Iterator[Tick]:
        """What a move adds to the game's figures."""
        return iter(())

    # At a live table. None of these may depend on a card hidden from the mover.

    @abstractmethod
    def harmless(self, view: Json, legal: Sequence[Move]) -> Move:
        """The move to make for a seat that has run out of time."""

    def forced(self, position: PositionT) -> Move | None:
        """A move so empty of choice that the table makes it."""
        return None

    def named_places(self, move: Move) -> tuple[Place, ...]:
        """The places that a move points at: it is late if their cards have moved."""
        return ()

    def races(self, move: Move) -> bool:
        """Whether the move is made out of turn, in a race for a target."""
        return False

    def target(self, position: PositionT) -> int:
        """The number of the target that races are for, or 0."""
        return 0

    def racers(self, position: PositionT) -> tuple[int, ...]:
        """The seats that can still win the race for the target."""
        return ()

    def covers_target(self, position: PositionT, move: Move) -> bool:
        """Whether the move may cover the target or end the round."""
        return False

    # Reading input

    def make_setup(self, seats: object, options: object, first_seat: object = 0) -> Setup:
        if type(seats) is not int or seats not in self.seats:
            raise InvalidSetup(
                "seats", f"seats must be {describe_range(self.seats)}, not {quote(seats)}"
            )
        if type(first_seat) is not int or first_seat not in range(seats):
            raise InvalidSetup(
                "first_seat",
                f"first_seat must be {describe_range(range(seats))}, not {quote(first_seat)}",
            )
        return Setup(seats, resolve_options(self.options, options), first_seat)

    def parse_move(self, written: object) -> AnyMove:
        try:
            move: AnyMove = msgspec.convert(written, self._type_of(written))
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(
                "bad_move",
                gettext_noop(
                    "That is no move of this game: its type is unknown, "
                    "or a field is missing, extra or of the wrong kind."
                ),
            ) from error
        return move

    def _type_of(self, written: object) -> Any:
        """msgspec remembers how to read a class, but works out a union anew each time."""
        tag = written.get("type") if isinstance(written, dict) else None
        return self._by_tag.get(tag, self._any_move) if isinstance(tag, str) else self._any_move

    @cached_property
    def _by_tag(self) -> dict[object, type[Move]]:
        return {kind.__struct_config__.tag: kind for kind in self.move_types}

    @cached_property
    def _any_move(self) -> Any:
        return reduce(or_, (Deal, *self.move_types))


def write_move(move: AnyMove) -> Json:
    """A move as it stands in a record."""
    return {"seat": move.seat, **msgspec.to_builtins(move)}


def rank(results: Sequence[int]) -> list[int]:
    """Competition ranking, lowest first: 1, 1, 3."""
    return [1 + sum(other < result for other in results) for result in results]
