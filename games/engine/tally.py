"""A match's figures, counted from its record."""

from collections import Counter
from itertools import pairwise

from games.engine.records import Record


def tally(record: Record) -> list[Counter[str]]:
    """Each seat's counts. Every game has `rounds`: those that were finished."""
    counts = [Counter[str]() for _ in range(record.setup.seats)]
    for before, after in pairwise(record.positions()):
        for seat, key in record.game.count(before.position, after.position):
            counts[seat][key] += 1
        if not after.position.in_round:
            for count in counts:
                count["rounds"] += 1
    return counts
