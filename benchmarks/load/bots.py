"""How long after its time a bot's move reaches the person at the table."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial

from benchmarks.load.driving import Pacer, close
from benchmarks.load.meter import Meter, describe_cost, describe_delays
from benchmarks.load.runs import THINK_SECONDS, fill
from benchmarks.load.site import running_site
from benchmarks.load.stores import Stores
from benchmarks.load.tables import Message
from games.engine.game import Move
from games.engine.match import Checkpoint
from games.tables.models import Maker, Table
from games.tables.runner.holds import earliest_at
from games.tables.state.steps import Step
from games.tables.state.table_state import TableState
from games.tables.state.timing import Timing
from games.tables.store.queries import take_snapshot

TABLES = 200
LEVELS = ("easy", "medium", "hard")
_LAST_MOVES_SECONDS = 5  # for those that were due as the watch ended


async def bots(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    heard: dict[tuple[str, int], float] = {}

    def note(table_id: str, seat: int, state: Message) -> None:
        heard[table_id, state.seq] = time.time()

    with running_site(stores, game, "normal", LEVELS) as site:
        pacer = Pacer(1, THINK_SECONDS)
        tables = await fill(site, TABLES, pacer)
        pacer.rate = TABLES
        await asyncio.sleep(10)
        for table in tables:
            table.on_state = partial(note, table.id)
        began, meter = time.time(), Meter(site.pids)
        await asyncio.sleep(seconds)
        cost = meter.milliseconds_for(len(heard))
        ended = time.time()
        pacer.stop()
        await asyncio.sleep(_LAST_MOVES_SECONDS)
        closed = time.time()
        await close(tables)
    late = [
        heard.get((table.id, seq), closed) - due
        for table in Table.objects.all()
        for seq, due in _due_times(table)
        if began <= due < ended
    ]
    yield f"{len(late)} moves by bots, {len(late) / seconds:.0f} a second: {describe_delays(late)}"
    yield f"a move, by anyone: {describe_cost(cost)}"


def _due_times(table: Table) -> Iterator[tuple[int, float]]:
    """The seq of each move by a bot, and when it was due, worked out again from the log."""
    table.timing = Timing().write()
    state = TableState(take_snapshot(table), table.secret, Checkpoint())
    for logged in table.moves.order_by("seq"):
        move = state.match.game.parse_move(logged.move)
        if logged.maker == Maker.BOT and isinstance(move, Move):
            yield logged.seq, earliest_at(state.table, state.match, Step(0, "bot"), move)
        state.advance(state.validate(move, Maker(logged.maker), logged.made_at.timestamp()))
