"""Scoring a match that was played with real cards, from what the players counted in each round.

The score pad does the same in `js/pad/scoring.js`, and a test holds the two to the same cases.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.fox import cards as fox_cards
from games.engine.fox.rounds import reckon
from games.engine.fuji_flush.cards import hand_size
from games.engine.game import Game, Position, Setup
from games.engine.svalta_rav import cards as svalta_cards
from games.engine.svalta_rav.rules import scores_for


class ImpossibleScore(ValueError):
    """A round that cannot have been played. `index` counts the rounds from 0."""

    def __init__(self, code: str, seat: int | None = None) -> None:
        super().__init__(code)
        self.code, self.seat, self.index = code, seat, 0


class _Round(Struct, frozen=True, forbid_unknown_fields=True):
    def scores(self, seats: int) -> tuple[int, ...]:
        """Each seat's score. Raises ImpossibleScore."""
        raise NotImplementedError


class _FoxRound(_Round, frozen=True):
    sums: tuple[int, ...]
    caller: int | None

    def scores(self, seats: int) -> tuple[int, ...]:
        least = sum(card for card in fox_cards.DECK if card < 0)
        most = sum(card for card in fox_cards.DECK if card > 0)
        _check_counts(self.sums, seats, least, most)
        if sum(self.sums) > most or sum(min(one, 0) for one in self.sums) < least:
            raise ImpossibleScore("beyond_deck")
        if self.caller not in (None, *range(seats)):
            raise ImpossibleScore("bad_round")
        return reckon(self.sums, self.caller).scores


class _SvaltaRound(_Round, frozen=True):
    cards_left: tuple[int, ...]

    def scores(self, seats: int) -> tuple[int, ...]:
        most = len(svalta_cards.DECK) - 1  # the fox lies on the table
        # Several may have 0, since people who share the fewest cards write down their score.
        _check_counts(self.cards_left, seats, 0, most)
        if sum(self.cards_left) > most:
            raise ImpossibleScore("beyond_deck")
        return scores_for(self.cards_left)


class _FujiRound(_Round, frozen=True):
    cards_left: tuple[int, ...]

    def scores(self, seats: int) -> tuple[int, ...]:
        _check_counts(self.cards_left, seats, 0, hand_size(seats))
        if 0 not in self.cards_left:
            raise ImpossibleScore("nobody_out")
        return self.cards_left


ROUND_TYPES: dict[str, type[_Round]] = {
    "fox": _FoxRound,
    "fuji_flush": _FujiRound,
    "svalta_rav": _SvaltaRound,
}


def score_rounds(game: Game[Any], setup: Setup, rounds: Sequence[object]) -> Position:
    """The position after these rounds, which are parsed JSON. Raises ImpossibleScore."""
    position: Position = game.start(setup)
    for index, written in enumerate(rounds):
        try:
            if position.finished:
                raise ImpossibleScore("past_end")
            scores = _read(game, written).scores(setup.seats)
        except ImpossibleScore as fault:
            fault.index = index
            raise
        position = game.start(setup, (*position.scores, scores))
    return position


def _read(game: Game[Any], written: object) -> _Round:
    try:
        return msgspec.convert(written, ROUND_TYPES[game.key])
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ImpossibleScore("bad_round") from error


def _check_counts(counts: Sequence[int], seats: int, least: int, most: int) -> None:
    if len(counts) != seats:
        raise ImpossibleScore("bad_round")
    for seat, count in enumerate(counts):
        if not least <= count <= most:
            raise ImpossibleScore("out_of_range", seat)
