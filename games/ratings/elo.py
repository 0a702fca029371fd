"""Elo for tables of many: a match counts as a duel with each opponent."""

from collections.abc import Sequence
from typing import NamedTuple

START = 1500.0
PROVISIONAL_MATCHES = 20
K_PROVISIONAL = 40
K_ESTABLISHED = 20


class Standing(NamedTuple):
    rating: float = START
    matches: int = 0

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES

    @property
    def shown(self) -> int:
        return round(self.rating)


def rating_changes(standings: Sequence[Standing], places: Sequence[int]) -> list[float]:
    """Each seat's change, from the standings before the match."""
    seats = list(zip(standings, places, strict=True))
    return [
        (K_PROVISIONAL if own.provisional else K_ESTABLISHED)
        * (2 / len(seats))
        * sum(
            _score(place, their_place) - _expected(own.rating, theirs.rating)
            for other, (theirs, their_place) in enumerate(seats)
            if other != seat
        )
        for seat, (own, place) in enumerate(seats)
    ]


def _score(place: int, their_place: int) -> float:
    return 0.5 if place == their_place else float(place < their_place)


def _expected(own: float, theirs: float) -> float:
    return 1 / (1 + 10 ** ((theirs - own) / 400))
