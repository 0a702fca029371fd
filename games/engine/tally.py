"""A match's figures, counted as its moves are played."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from games.engine.match import Match
from games.engine.records import Record


class Tally(NamedTuple):
    """Every game has `rounds`: those that were finished."""

    seats: list[Counter[str]]
    table: Counter[str]

    @classmethod
    def empty(cls, seats: int) -> "Tally":
        return cls([Counter() for _ in range(seats)], Counter())

    def add_move(self, before: Match, after: Match) -> None:
        ticks = list(after.game.count(before.position, after.position))
        if not after.position.in_round:
            ticks.append((None, "rounds"))
        for seat, key in ticks:
            for count in (self.table, *(self.seats if seat is None else [self.seats[seat]])):
                count[key] += 1


def tally(record: Record) -> Tally:
    figures = Tally.empty(record.setup.seats)
    for before, after in pairwise(record.positions()):
        figures.add_move(before, after)
    return figures
