"""What a move costs, and how long the others wait for it."""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from benchmarks.load import SEATS
from benchmarks.load.driving import Pacer, close, connect, keep_moving
from benchmarks.load.meter import resident_kilobytes
from benchmarks.load.rivals import running_floor, running_peer
from benchmarks.load.runs import (
    BUSY_TABLES,
    CROWD,
    CROWD_RATE,
    THINK_SECONDS,
    Run,
    Server,
    fill,
    whole_matches,
    window,
)
from benchmarks.load.site import Site, running_site
from benchmarks.load.stores import Stores
from benchmarks.load.tables import Table

_ENDLESS = 10_000  # moves


@asynccontextmanager
async def _paced(server: Server, count: int, rate: float, seconds: float) -> AsyncIterator[Run]:
    """Play tables at a rate for the block. At an infinite rate, they move as soon as they can."""
    pacer = Pacer(1, THINK_SECONDS)
    tables: Sequence[Table]
    if isinstance(server, Site):
        tables, at_once = await fill(server, count, pacer), count
    else:
        # No pace holds back a rival's moves, and it would cost more if they all queued in it.
        tables, at_once = await server.make_tables(count), BUSY_TABLES
        await connect(tables)
        pacer.add(tables)
    if math.isinf(rate):
        pacer.stop()
        keep_moving(tables, at_once)
    else:
        pacer.rate = rate
    yield await window(server, tables, pacer, seconds)
    pacer.stop()
    await close(tables)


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
        async with _paced(site, CROWD, CROWD_RATE, seconds) as ours:
            yield f"Rävspel: {ours}"


async def _paced_against_rivals(
    stores: Stores, game: str, count: int, rate: float, seconds: float
) -> AsyncIterator[str]:
    with running_site(stores, game, "normal") as site:
        empty = resident_kilobytes(site.pids["web"])
        async with _paced(site, count, rate, seconds) as ours:
            each = (resident_kilobytes(site.pids["web"]) - empty) / (count * SEATS)
            yield f"Rävspel: {ours}"
            yield f"{each:.1f} kB for each of {count * SEATS} sockets, with their tables"
    with running_peer(stores.folder, _ENDLESS) as peer:
        async with _paced(peer, count, rate, seconds) as theirs:
            yield f"peer: {theirs}"
    with running_floor(stores.folder, _ENDLESS) as floor:
        async with _paced(floor, count, rate, seconds) as least:
            yield f"floor: {least}"
    yield _ratios(ours, theirs, least)
