"""What a move and a reconnect cost when there is ten times as much of something."""

import asyncio
import math
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from functools import partial

from django.db import connection

from benchmarks.big_site import copy_first_row
from benchmarks.load import SEATS
from benchmarks.load.driving import Pacer, close, connect, flat_out, until
from benchmarks.load.meter import Meter
from benchmarks.load.runs import BUSY_TABLES, CROWD, CROWD_RATE, fill, whole_matches, window
from benchmarks.load.site import Site, running_site
from benchmarks.load.stores import Stores
from benchmarks.load.tables import SiteTable, Table, for_ever
from games.matches.models import FinishedMatch
from games.tables import models

RECONNECTING = 100  # tables
RECONNECTS = 800  # at least, of single sockets
STORED_MATCHES = 10_000
SHORT_MATCH = 300  # moves


@dataclass(frozen=True)
class Costs:
    move: float
    reconnect: float


def _compare(what: str, few: int, before: Costs, after: Costs) -> str:
    return (
        f"{few} and {10 * few} {what}: a move {before.move:.2f} and {after.move:.2f} ms "
        f"({after.move / before.move:.2f} ×), a reconnect {before.reconnect:.1f} and "
        f"{after.reconnect:.1f} ms ({after.reconnect / before.reconnect:.2f} ×)"
    )


async def _reconnect(site: Site, playing: Sequence[Table]) -> float:
    """Measure one socket's reconnect. All leave first, so the position is read from the log."""
    await site.settle()
    await asyncio.sleep(1)
    meter = Meter(site.pids)
    await asyncio.sleep(5)
    idle_each_second = sum(meter.milliseconds_for(1).values()) / meter.seconds
    meter, times = Meter(site.pids), math.ceil(RECONNECTS / (SEATS * len(playing)))
    for _ in range(times):
        await close(playing)
        await asyncio.sleep(0.3)
        await connect(playing)
        await until(lambda: all(table.can_move for table in playing))
        await asyncio.sleep(0.5)
    spent = sum(meter.milliseconds_for(1).values()) - idle_each_second * meter.seconds
    return spent / (times * SEATS * len(playing))


async def _steady(site: Site, count: int, seconds: float) -> Costs:
    """Measure a move at `instant`, where few tables can make as many moves as many can."""
    pacer = Pacer(1, 0)
    site.policy = for_ever
    playing = await fill(site, count, pacer)
    pacer.rate = CROWD_RATE
    run = await window(site, playing, pacer, seconds)
    pacer.stop()
    reconnect = await _reconnect(site, [one for one in playing if not one.is_over][:RECONNECTING])
    await close(playing)
    return Costs(run.total, reconnect)


async def tables(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    costs = []
    for count in (CROWD // 10, CROWD):
        with running_site(stores, "fox", "instant") as site:
            costs.append(await _steady(site, count, min(seconds, 30)))
    yield _compare("tables", CROWD // 10, *costs)


async def history(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    costs = []
    for count in (STORED_MATCHES, 10 * STORED_MATCHES):
        with running_site(stores, "fox", "instant") as site:
            await whole_matches(site, 1)
            _copy_matches(count)
            costs.append(await _steady(site, CROWD // 10, min(seconds, 30)))
    yield _compare("stored matches", STORED_MATCHES, *costs)


def _copy_matches(count: int) -> None:
    """Store copies of a match, each with its table, four seats and 100 moves in the log."""
    each, table_id = f"generate_series(1, {count}) AS n", "left(md5(n::text), 12)"
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        copy_first_row(models.Table, each, id=table_id, status="'closed'", due_at="NULL")
        copy_first_row(FinishedMatch, each, table_id=table_id, record="'{}'")
        seats = f"{each}, generate_series(0, {SEATS - 1}) AS s"
        copy_first_row(
            models.Seat, seats, table_id=table_id, number="s", user_id="NULL", bot="'easy'"
        )
        moves = f"{each}, generate_series(1, 100) AS m"
        copy_first_row(
            models.LoggedMove, moves, table_id=table_id, seq="m", seat="0", client_id="'id' || m"
        )
        cursor.execute("RESET session_replication_role")
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


async def length(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    with running_site(stores, "fox", "instant") as site:
        site.policy = for_ever
        playing: Sequence[SiteTable] = await site.make_tables(BUSY_TABLES)
        await connect(playing)
        costs = []
        for end in (SHORT_MATCH, 10 * SHORT_MATCH):
            await flat_out(playing, BUSY_TABLES, partial(_has_reached, end - SHORT_MATCH + 20))
            playing = [table for table in playing if not table.is_over]
            stored, meter = await site.count_stored(), Meter(site.pids)
            await flat_out(playing, BUSY_TABLES, partial(_has_reached, end))
            move = sum(meter.milliseconds_for(await site.count_stored() - stored).values())
            playing = [table for table in playing if not table.is_over]
            costs.append(Costs(move, await _reconnect(site, playing)))
        yield _compare("moves", SHORT_MATCH, *costs) + f"; {len(playing)} matches got that far"
        await close(playing)


def _has_reached(seq: int, table: Table) -> bool:
    return table.seq >= seq
