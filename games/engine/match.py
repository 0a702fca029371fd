"""A match of any game: the one way to make a move, and the one door for views."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from games.engine.events import Event
from games.engine.game import (
    AnyMove,
    CardT,
    Deal,
    Game,
    Json,
    Move,
    Position,
    Scores,
    Setup,
    Wait,
    write_move,
)
from games.engine.refusal import Refusal, gettext_noop


class Dealer(Protocol):
    def shuffle(self, number: int, cards: Sequence[CardT]) -> tuple[CardT, ...]:
        """The outcome of the match's shuffle with this number, from 0."""


class Checkpoint(Struct, frozen=True):
    """All that a match needs to go on from just before a deal. It holds no card."""

    seq: int = 0
    scores: Scores = ()
    shuffles: int = 0


class Match(Struct, frozen=True, gc=False):
    game: Game[Any]
    position: Position
    seq: int = 0
    shuffles: int = 0
    move: AnyMove | None = None

    @classmethod
    def start(cls, game: Game[Any], setup: Setup, at: Checkpoint | None = None) -> "Match":
        at = at or Checkpoint()
        return cls(game, game.start(setup, at.scores), at.seq, at.shuffles)

    @property
    def setup(self) -> Setup:
        return self.position.setup

    @property
    def finished(self) -> bool:
        return self.position.finished

    def checkpoint(self) -> Checkpoint:
        """Only between rounds."""
        return Checkpoint(self.seq, self.position.scores, self.shuffles)

    def play(self, move: AnyMove, dealer: Dealer) -> "Match":
        """The match after the move. Raises Refusal if the rules do not allow it."""
        shuffles = self.shuffles

        def shuffle(cards: Iterable[CardT]) -> tuple[CardT, ...]:
            nonlocal shuffles
            shuffles += 1
            return dealer.shuffle(shuffles - 1, list(cards))

        position = self.position
        if position.finished:
            raise match_over()
        if isinstance(move, Deal):
            if position.in_round:
                raise Refusal("in_round", gettext_noop("The round is not over."))
            position = self.game.deal(position, shuffle)
        elif not 0 <= move.seat < position.setup.seats:
            raise Refusal("no_such_seat", gettext_noop("The table has no such seat."))
        elif not position.in_round:
            raise Refusal("between_rounds", gettext_noop("Wait for the next deal."))
        else:
            position = self.game.apply(msgspec.structs.replace(position, events=()), move, shuffle)
        return Match(self.game, position, self.seq + 1, shuffles, move)

    def wait(self) -> Wait:
        if self.position.in_round:
            return self.game.wait(self.position)
        return Wait("nothing" if self.finished else "deal", key=f"deal {self.position.round}")

    def legal(self, seat: int | None) -> list[Move]:
        if seat is None or not self.position.in_round:
            return []
        return self.game.legal(self.position, seat)

    def harmless(self, seat: int) -> Move:
        return self.game.harmless(self.view(seat), self.legal(seat))

    def is_late(self, move: Move, unseen: Iterable["Match"]) -> bool:
        """Whether the moves that led to these positions took away what the move meant."""
        named = self.game.named_places(move)
        return any(
            not isinstance(step.move, Move)
            or (step.move.seat == move.seat and not self.game.races(step.move))
            or any(event.disturbs(place) for event in step.position.events for place in named)
            for step in unseen
        )

    def view(self, seat: int | None) -> Json:
        """What a seat, or with None a spectator, may know now."""
        return self._public_view() | self.game.view(self.position, seat)

    def faces_shown(self, seat: int) -> list[Json]:
        """The faces that the last move showed the seat, all of which its view also has."""
        return [{"seq": self.seq, **face} for face in self.game.faces_shown(self.position, seat)]

    def reveal(self) -> Json:
        """The position with every card open. Never for a match in play."""
        return {**self._standing(), **self.game.reveal(self.position)}

    def state(self, seat: int | None) -> Json:
        """The seat's `state` message: all that a page, a program or a bot is told of the cards."""
        return self.states([seat])[seat]

    def states(self, seats: Iterable[int | None]) -> dict[int | None, Json]:
        """The `state` of each of these seats. What is public is made once, and shared."""
        public_view = self._public_view()
        public = {
            "type": "state",
            "game": self.game.key,
            "options": dict(self.setup.options),
            "seq": self.seq,
            "move": None if self.move is None else write_move(self.move),
            "waiting": list(self.wait().seats),
            "deadline": None,
        }
        return {
            seat: {
                **public,
                "seat": seat,
                "view": public_view | self.game.view(self.position, seat),
                "legal": [write_move(move) for move in self.legal(seat)],
            }
            for seat in seats
        }

    def _public_view(self) -> Json:
        position = self.position
        return {
            **self._standing(),
            "round": position.round,
            "events": write_events(position.events),
        }

    def _standing(self) -> Json:
        position = self.position
        return {
            "finished": position.finished,
            "scores": [list(scores) for scores in position.scores],
            "totals": list(position.totals),
            "places": self.game.places(position) if position.finished else None,
        }


def write_events(events: Iterable[Event]) -> list[Json]:
    written: list[Json] = msgspec.to_builtins(list(events))
    return written


def match_over() -> Refusal:
    return Refusal("match_over", gettext_noop("The match is over."))
