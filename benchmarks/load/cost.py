"""What a move costs, and how long the others wait for it."""

import asyncio
import math
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from benchmarks.load.driving import Pacer, close, connect, flat_out, keep_moving, until
from benchmarks.load.meter import Meter, describe_cost, describe_delays, resident_kilobytes
from benchmarks.load.rivals import running_floor, running_peer
from benchmarks.load.site import Site, running_site
from benchmarks.load.stores import Stores
from benchmarks.load.tables import SEATS, SiteTable, Table

BUSY_TABLES = 50
# Longer than a target lies, so that no move is held back by the rules of the table.
THINK_SECONDS = 1.55
CROWD, CROWD_RATE = 1000, 500
_SLOW_SECONDS = 3.5  # between moves. The four `ready` of FOX! share a clock of 20 s
_ENDLESS = 10_000  # moves


class Server(Protocol):
    pids: dict[str, int]

    async def make_tables(self, count: int) -> Sequence[Table]: ...

    async def count_stored(self) -> int: ...

    async def settle(self) -> None: ...


@dataclass(frozen=True)
class Run:
    moves: int
    seconds: float
    cost: dict[str, float]
    delays: list[float]

    @property
    def total(self) -> float:
        return sum(self.cost.values())

    def __str__(self) -> str:
        return (
            f"{describe_cost(self.cost)}; {self.moves} moves, {self.moves / self.seconds:.0f} a "
            f"second; {describe_delays(self.delays)}"
        )


async def whole_matches(server: Server, count: int) -> Run:
    """BUSY_TABLES at a time, as fast as they go, from the first deal until they are finalized."""
    await _heat(server, 10)  # so that caches are filled and code is compiled
    return await _heat(server, count)


async def _heat(server: Server, count: int) -> Run:
    tables = await server.make_tables(count)
    await connect(tables)
    await until(lambda: all(table.can_move for table in tables))
    await asyncio.sleep(2)
    stored, meter = await server.count_stored(), Meter(server.pids)
    await flat_out(tables, BUSY_TABLES)
    await server.settle()
    run = await _finish(server, tables, stored, meter)
    await close(tables)
    return run


async def fill(site: Site, count: int, pacer: Pacer) -> list[SiteTable]:
    """Open tables a few at a time, and play each slowly at once, so that no clock runs out."""
    tables: list[SiteTable] = []
    while len(tables) < count:
        more = await site.make_tables(min(25, count - len(tables)))
        await connect(more)
        tables += more
        pacer.rate = len(tables) / _SLOW_SECONDS
        pacer.add(more)
    return tables


async def window(server: Server, tables: Sequence[Table], seconds: float) -> Run:
    """Watch tables that a pacer is playing."""
    await asyncio.sleep(10)
    stored, meter = await server.count_stored(), Meter(server.pids)
    for table in tables:
        table.delays.clear()
    await asyncio.sleep(seconds)
    return await _finish(server, tables, stored, meter)


async def _paced(server: Server, count: int, rate: float, seconds: float) -> Run:
    """With an infinite rate, every table moves as soon as it can."""
    pacer = Pacer(1, THINK_SECONDS)
    tables: Sequence[Table]
    if isinstance(server, Site):
        tables = await fill(server, count, pacer)
    else:
        tables = await server.make_tables(count)
        await connect(tables)
        pacer.add(tables)
    if math.isinf(rate):
        pacer.stop()
        for table in tables:
            keep_moving(table)
    else:
        pacer.rate = rate
    run = await window(server, tables, seconds)
    pacer.stop()
    await close(tables)
    return run


async def _finish(server: Server, tables: Sequence[Table], stored: int, meter: Meter) -> Run:
    delays = [delay for table in tables for delay in table.delays]
    seconds, spent = meter.seconds, meter.milliseconds_for(1)
    moves = await server.count_stored() - stored
    return Run(moves, seconds, {name: ms / moves for name, ms in spent.items()}, delays)


def _ratios(site: Run, peer: Run, floor: Run) -> str:
    return (
        f"1/{peer.total / site.total:.1f} of the peer, {site.total / floor.total:.1f} × the floor"
    )


async def instant(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    matches = 3 * BUSY_TABLES
    with running_site(stores, game, "instant") as site:
        ours = await whole_matches(site, matches)
    yield f"Rävspel: {ours}"
    length = ours.moves // matches
    with running_peer(stores.folder, length) as peer:
        theirs = await whole_matches(peer, BUSY_TABLES)
    yield f"peer: {theirs}"
    with running_floor(stores.folder, length) as floor:
        least = await whole_matches(floor, matches)
    yield f"floor: {least}"
    yield _ratios(ours, theirs, least)


async def normal(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    async for line in _paced_against_rivals(stores, game, CROWD, math.inf, seconds):
        yield line


async def crowd(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    async for line in _paced_against_rivals(stores, game, CROWD, CROWD_RATE, seconds):
        yield line


async def quiet(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    async for line in _paced_against_rivals(stores, game, CROWD // 10, CROWD_RATE / 10, seconds):
        yield line


async def spread(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    with running_site(stores, game, "normal", servers=2) as site:
        yield f"Rävspel: {await _paced(site, CROWD, CROWD_RATE, seconds)}"


async def _paced_against_rivals(
    stores: Stores, game: str, count: int, rate: float, seconds: float
) -> AsyncIterator[str]:
    with running_site(stores, game, "normal") as site:
        empty = resident_kilobytes(site.pids["web"])
        ours = await _paced(site, count, rate, seconds)
        each = (resident_kilobytes(site.pids["web"]) - empty) / (count * SEATS)
    yield f"Rävspel: {ours}"
    yield f"{each:.1f} kB for each of {count * SEATS} sockets, with their tables"
    with running_peer(stores.folder, _ENDLESS) as peer:
        theirs = await _paced(peer, count, rate, seconds)
    yield f"peer: {theirs}"
    with running_floor(stores.folder, _ENDLESS) as floor:
        least = await _paced(floor, count, rate, seconds)
    yield f"floor: {least}"
    yield _ratios(ours, theirs, least)
