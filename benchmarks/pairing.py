"""Measures the CPU time of Swiss pairing, and how many repeated meetings it avoids."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, islice
from random import Random
from time import process_time

from tournaments.formats.pairing import pair
from tournaments.formats.sizes import lay_out
from tournaments.formats.standings import table_points

Tables = list[list[int]]
Pairer = Callable[[Mapping[int, float], Sequence[int], list[Tables], str], Tables]


def cut_standings(
    points: Mapping[int, float], sizes: Sequence[int], earlier: list[Tables], seed: str
) -> Tables:
    """Seat the players in order of points, with ties shuffled: the baseline for `pair`."""
    shuffled = Random(seed).sample(sorted(points), len(points))
    order = iter(sorted(shuffled, key=lambda player: -points[player]))
    return [list(islice(order, size)) for size in sizes]


def play(
    pairer: Pairer, players: int, rounds: int, table_size: int, seed: int
) -> tuple[list[Tables], float]:
    """Return the rounds of an event with random results, and its slowest pairing's CPU seconds."""
    rng, points = Random(seed), dict.fromkeys(range(players), 0.0)
    sizes = lay_out(players, table_size, range(2, 9)).sizes
    played: list[Tables] = []
    slowest = 0.0
    for number in range(rounds):
        began = process_time()
        played.append(pairer(points, sizes, played, f"{seed} {number}"))
        slowest = max(slowest, process_time() - began)
        for table in played[-1]:
            places = rng.sample(range(len(table)), len(table))
            for seat, player in enumerate(table):
                points[player] += float(table_points(places, seat))
    return played, slowest


def repeats(rounds: Iterable[Tables]) -> int:
    """Count how many times two players meet who have met before."""
    tables = (sorted(table) for tables in rounds for table in tables)
    meetings = Counter(two for table in tables for two in combinations(table, 2))
    return sum(times - 1 for times in meetings.values())


def main() -> None:
    for name, pairer in (("cutting the standings", cut_standings), ("pairing", pair)):
        total = sum(repeats(play(pairer, 64, 5, 4, seed)[0]) for seed in range(100))
        print(f"64 players, 5 rounds, tables of 4, {name}: {total / 100:.1f} repeats an event")
    for size in (2, 4, 8):
        rounds, slowest = play(pair, 2000, 10, size, 1)
        print(
            f"2,000 players, 10 rounds, tables of {size}: "
            f"at most {slowest:.2f} s a round, {repeats(rounds)} repeats"
        )


if __name__ == "__main__":
    main()
