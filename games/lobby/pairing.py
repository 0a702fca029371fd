"""Who sits with whom in quick match. Plain Python: it is handed the waits, and has no clock."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

FULL_TABLE = 4
FIRST_RANGE = 100
WIDENING_PER_SECOND = 20
# How long a table that could start waits for more players.
GATHER_SECONDS = 5
BOTS_AFTER_SECONDS = 20


class Seeker(NamedTuple):
    id: int
    rating: float
    waited: float
    blocked: frozenset[int] = frozenset()

    @property
    def range(self) -> float:
        return FIRST_RANGE + WIDENING_PER_SECOND * self.waited

    def suits(self, other: "Seeker") -> bool:
        """Whether each is within the other's range, and neither has blocked the other."""
        near = abs(self.rating - other.rating) <= min(self.range, other.range)
        return near and other.id not in self.blocked and self.id not in other.blocked


def full_size(seats: Sequence[int]) -> int:
    return min(seats, key=lambda size: abs(size - FULL_TABLE))


def pair(seekers: Iterable[Seeker], seats: Sequence[int]) -> list[list[Seeker]]:
    """The tables that can start now. Whoever has waited longest chooses first."""
    waiting = {seeker.id: seeker for seeker in seekers}
    tables = []
    for first in sorted(waiting.values(), key=lambda seeker: (-seeker.waited, seeker.id)):
        if first.id not in waiting:
            continue
        table = gather(first, waiting.values(), full_size(seats))
        patient = len(table) < full_size(seats) and first.waited < GATHER_SECONDS
        if len(table) in seats and not patient:
            tables.append(table)
            for seeker in table:
                del waiting[seeker.id]
    return tables


def gather(first: Seeker, others: Iterable[Seeker], size: int) -> list[Seeker]:
    """`first`, and the nearest in rating who all suit each other, up to `size` in all."""
    near = [other for other in others if other.id != first.id and first.suits(other)]
    near.sort(key=lambda other: (abs(other.rating - first.rating), -other.waited, other.id))
    table = [first]
    for other in near:
        if len(table) == size:
            break
        if all(other.suits(seated) for seated in table):
            table.append(other)
    return table
