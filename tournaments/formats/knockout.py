"""Who goes on in a knockout, and where they sit."""

from collections.abc import Sequence
from itertools import cycle

from tournaments.formats.standings import Outcome


def going_on(
    outcomes: Sequence[Outcome], order: Sequence[int], advance: int, fewest: int
) -> list[int]:
    """The best of each table of a round, among those in `order`: the standings of all who can play.

    The standings break a tie at the cut. If too few are left to fill a table, the next best follow.
    """
    rank = {player: index for index, player in enumerate(order)}
    through: list[int] = []
    reserves: list[tuple[int, int]] = []
    for outcome in outcomes:
        places = [1] if outcome.is_bye else outcome.places or []
        finishers = sorted(
            (place, rank[player])
            for seat, (player, place) in enumerate(zip(outcome.lineup, places, strict=False))
            if player is not None and player in rank and seat not in outcome.forfeited
        )
        cut = cut_at(len(outcome.lineup), advance)
        through += [index for _, index in finishers[:cut]]
        reserves += finishers[cut:]
    through += [index for _, index in sorted(reserves)[: max(0, fewest - len(through))]]
    return [order[index] for index in sorted(through)]


def cut_at(table_size: int, advance: int) -> int:
    """How many go on from a table of this size. At least one does not."""
    return max(1, min(advance, table_size - 1))


def spread(order: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """Deal the players to the tables and back again, so that the best meet as late as can be."""
    tables: list[list[int]] = [[] for _ in sizes]
    turns = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for player in order:
        free = next(number for number in turns if len(tables[number]) < sizes[number])
        tables[free].append(player)
    return tables
