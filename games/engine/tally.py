"""A match's figures, counted from its record."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from games.engine.records import Record


class Tally(NamedTuple):
    """Every game has `rounds`: those that were finished."""

    seats: list[Counter[str]]
    table: Counter[str]


def tally(record: Record) -> Tally:
    seats, table = [Counter[str]() for _ in range(record.setup.seats)], Counter[str]()
    for before, after in pairwise(record.positions()):
        ticks = list(record.game.count(before.position, after.position))
        if not after.position.in_round:
            ticks.append((None, "rounds"))
        for seat, key in ticks:
            for count in (table, *(seats if seat is None else [seats[seat]])):
                count[key] += 1
    return Tally(seats, table)
