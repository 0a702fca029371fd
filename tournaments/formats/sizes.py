"""How a field of players is divided into tables."""

from math import ceil

from msgspec import Struct


class Layout(Struct, frozen=True):
    sizes: list[int]  # largest first
    byes: int = 0
    bots: int = 0


def lay_out(players: int, table_size: int, seats: range, *, bots: bool = False) -> Layout:
    """Tables of `table_size` or less, and larger ones only if those would be too small to play."""
    if sizes := _even_sizes(players, table_size, seats):
        return Layout(sizes)
    for step in range(1, players + seats[0]):
        if bots and (sizes := _even_sizes(players + step, table_size, seats)):
            return Layout(sizes, bots=step)
        if not bots and (sizes := _even_sizes(players - step, table_size, seats)):
            return Layout(sizes, byes=step)
    return Layout([], byes=players)


def _even_sizes(players: int, table_size: int, seats: range) -> list[int]:
    tables = min(ceil(players / table_size), players // seats[0])
    if tables < 1 or ceil(players / tables) > seats[-1]:
        return []
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)
