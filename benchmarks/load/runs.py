"""Putting a server under load, and what is seen of it meanwhile."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from benchmarks.load.driving import Pacer, close, connect, flat_out, until
from benchmarks.load.meter import Meter, describe_cost, describe_delays
from benchmarks.load.site import Site
from benchmarks.load.tables import SiteTable, Table

BUSY_TABLES = 50
# Longer than a target lies, so that no move is held back by the rules of the table.
THINK_SECONDS = 1.55
CROWD, CROWD_RATE = 1000, 500
_SLOW_SECONDS = 3.5  # between moves. The four `ready` of FOX! share a clock of 20 s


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
    skipped: int

    @property
    def total(self) -> float:
        return sum(self.cost.values())

    def __str__(self) -> str:
        return (
            f"{describe_cost(self.cost)}; {self.moves} moves, {self.moves / self.seconds:.0f} a "
            f"second, {self.skipped} skipped; {describe_delays(self.delays)}"
        )


async def whole_matches(server: Server, count: int) -> Run:
    """Play whole matches as fast as they go, BUSY_TABLES at a time, until finalized."""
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
    run = await _finish(server, tables, stored, meter, 0)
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


async def window(server: Server, tables: Sequence[Table], pacer: Pacer, seconds: float) -> Run:
    """Watch tables that are being played."""
    await asyncio.sleep(10)
    stored, meter = await server.count_stored(), Meter(server.pids)
    pacer.skipped = 0
    for table in tables:
        table.delays.clear()
    await asyncio.sleep(seconds)
    return await _finish(server, tables, stored, meter, pacer.skipped)


async def _finish(
    server: Server, tables: Sequence[Table], stored: int, meter: Meter, skipped: int
) -> Run:
    delays = [delay for table in tables for delay in table.delays]
    # A move that is still on its way counts as at least that late.
    delays += [table.unanswered_for for table in tables if table.unanswered_for]
    seconds, spent = meter.seconds, meter.milliseconds_for(1)
    moves = await server.count_stored() - stored
    return Run(moves, seconds, {name: ms / moves for name, ms in spent.items()}, delays, skipped)
