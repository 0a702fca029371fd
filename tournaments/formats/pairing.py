"""Swiss pairing for tables of many.

It cuts the standings into tables, and then swaps players for as long as that lowers a cost:
repeated meetings above all, then distance from the table's score, and small tables had before.
"""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from random import Random

# What it costs to meet again, by the number of earlier meetings.
_REPEAT = 10**6
_EACH_FURTHER = 20
_SMALL_TABLE = 1.0  # as much as sitting one point away from one's table
# How far in the standings a swap is looked for. Further, if a repeat is at stake.
_NEAR, _FAR = 16, 100
_SHAKES = 30


def pair(
    points: Mapping[int, float],
    sizes: Sequence[int],
    earlier: Iterable[Sequence[Sequence[int]]],
    seed: str,
) -> list[list[int]]:
    """The players of each table, best table first. `earlier` holds each past round's tables."""
    chance = Random(seed)
    players = sorted(points)
    chance.shuffle(players)
    players.sort(key=lambda player: -points[player])
    rank = {player: index for index, player in enumerate(players)}

    met: list[Counter[int]] = [Counter() for _ in players]
    smalls = [0] * len(players)
    for tables in earlier:
        largest = max(map(len, tables), default=0)
        for table in tables:
            here = [rank[player] for player in table if player in rank]
            for one, other in permutations(here, 2):
                met[one][other] += 1
            for one in here:
                smalls[one] += len(table) < largest

    scores = [points[player] for player in players]
    search = _Search(scores, chance.sample(sizes, len(sizes)), met, smalls)
    search.descend(range(len(players)))
    search.shake(chance)
    return [[players[one] for one in chance.sample(table, len(table))] for table in search.tables]


class _Search:
    """A search for the seating with the lowest cost. Players are known here by their rank."""

    def __init__(
        self, scores: list[float], sizes: list[int], met: list[Counter[int]], smalls: list[int]
    ) -> None:
        self.tables: list[list[int]] = []
        self._at: list[int] = []
        for number, size in enumerate(sizes):
            self.tables.append(list(range(len(self._at), len(self._at) + size)))
            self._at += [number] * size
        self._scores, self._smalls = scores, smalls
        self._levels = [sum(scores[one] for one in table) / len(table) for table in self.tables]
        largest = max(sizes, default=0)
        self._smallness = [_SMALL_TABLE * (size < largest) for size in sizes]
        self._again: list[dict[int, int]] = [
            {other: _REPEAT * _EACH_FURTHER ** min(times - 1, 4) for other, times in own.items()}
            for own in met
        ]
        # For each player, the cost of the repeats that each table would bring.
        self._repeats: list[dict[int, int]] = [{} for _ in scores]
        for one, table in enumerate(self._at):
            self._count(one, table, 1)
        self._swaps: list[tuple[int, int]] = []

    def descend(self, players: Iterable[int]) -> float:
        """Make good swaps, from these players on, until none is left. Returns the cost's change."""
        queue, change = deque(players), 0.0
        queued = set(queue)
        while queue:
            queued.remove(one := queue.popleft())
            reach = _FAR if self._meets_again(one) else _NEAR
            others = range(max(0, one - reach), min(len(self._at), one + reach + 1))
            best, other = min((self._change(one, other), other) for other in others)
            if best < -1e-3:
                change += best
                self._swap(one, other)
                touched = [near for near in self._sitting_with(one, other) if near not in queued]
                queue += touched
                queued.update(touched)
        return change

    def shake(self, chance: Random) -> None:
        """Try a few swaps that are bad in themselves, since some repeats take more than one."""
        for _ in range(_SHAKES if len(self.tables) > 1 else 0):
            if not (stuck := list(filter(self._meets_again, range(len(self._at))))):
                return
            one = chance.choice(stuck)
            near = range(max(0, one - _NEAR), min(len(self._at), one + _NEAR + 1))
            other = chance.choice([each for each in near if self._at[each] != self._at[one]])
            change, self._swaps = self._change(one, other), []
            self._swap(one, other)
            beside = [each for each in self._sitting_with(one, other) if each not in (one, other)]
            if change + self.descend([*beside, one, other]) > 0:
                for swap in self._swaps[::-1]:
                    self._swap(*swap)

    def _meets_again(self, one: int) -> bool:
        return bool(self._repeats[one].get(self._at[one]))

    def _sitting_with(self, one: int, other: int) -> list[int]:
        return self.tables[self._at[one]] + self.tables[self._at[other]]

    def _change(self, one: int, other: int) -> float:
        """What swapping the two would add to the cost."""
        here, there = self._at[one], self._at[other]
        if here == there:
            return 0
        own, theirs = self._repeats[one], self._repeats[other]
        repeats = (
            own.get(there, 0)
            - own.get(here, 0)
            + theirs.get(here, 0)
            - theirs.get(there, 0)
            - 2 * self._again[one].get(other, 0)
        )
        # The change in the squares of their distances from their tables' levels.
        gap = self._scores[one] - self._scores[other]
        distance = 2 * gap * (self._levels[here] - self._levels[there])
        more_smalls = self._smalls[one] - self._smalls[other]
        return repeats + distance + more_smalls * (self._smallness[there] - self._smallness[here])

    def _swap(self, one: int, other: int) -> None:
        here, there = self._at[one], self._at[other]
        for mover, old, new in ((one, here, there), (other, there, here)):
            self.tables[old].remove(mover)
            self.tables[new].append(mover)
            self._at[mover] = new
            self._count(mover, old, -1)
            self._count(mover, new, 1)
        self._swaps.append((one, other))

    def _count(self, one: int, table: int, sign: int) -> None:
        for other, cost in self._again[one].items():
            self._repeats[other][table] = self._repeats[other].get(table, 0) + sign * cost
