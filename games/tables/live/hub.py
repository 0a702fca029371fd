"""The rooms of this server, and the work that it does all the time."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from channels.layers import get_channel_layer
from django.conf import settings
from django.utils.translation import gettext_noop

from common.database import DATABASE_ERRORS, DatabaseThreads, readers
from common.live import broadcast
from common.live.broadcast import PROCESS
from common.live.loops import repeat
from common.refusals import Refusal
from games.tables.live.audience import Socket
from games.tables.live.holds import Holds
from games.tables.live.room import Room
from games.tables.runner.table_runner import sweep_tables
from games.tables.state.table_state import TableState
from games.tables.store import move_log, notify, presence
from games.tables.store.queries import find_table, read_progress

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[str, tuple[Room, Holds]] = {}
        self._sockets_at: Counter[str] = Counter()
        self._sockets_of: Counter[str] = Counter()  # by user, or by a stranger's address
        self._visited: set[str] = set()  # tables whose visitors have changed since last stored
        self._keeper = DatabaseThreads("keeper", 1)
        self._pulser = DatabaseThreads("pulse", 1)
        self._sweeper = DatabaseThreads("sweep", 1)
        self._has_pulse = False
        self._duties: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call this on the server's loop. Only the first call counts."""
        if self._duties:
            return
        broadcast.use_loop(asyncio.get_running_loop())
        notify.on_local_news(self._hear)
        duties = [
            (self._pulse, 1),
            (self._sweep, 0.25),
            (self._store_visitors, 0.1),
            (self._look_at_logs, 1),
            (self._listen, 1),
        ]
        self._duties = [asyncio.create_task(repeat(*duty)) for duty in duties]

    def sign_off(self) -> None:
        presence.forget_server(PROCESS)

    @asynccontextmanager
    async def visit(
        self, table_id: str, socket: Socket, address: str
    ) -> AsyncIterator[tuple[Room, Holds]]:
        """Keep a socket in its table's room, however it ends."""
        if socket.user_id is None:
            owner, limit = address, settings.MAX_SOCKETS_PER_ADDRESS
        else:
            owner, limit = f"user {socket.user_id}", settings.MAX_SOCKETS_PER_ACCOUNT
        if self._sockets_of[owner] >= limit:
            raise Refusal(
                "too_many_sockets", gettext_noop("You have too many tabs open. Close one of them.")
            )
        self._sockets_of[owner] += 1
        self._sockets_at[table_id] += 1
        try:
            if table_id not in self._rooms:
                room = Room(await readers.run(_load, table_id))
                self._rooms.setdefault(table_id, (room, Holds(room)))
            room, holds = self._rooms[table_id]
            await room.enter(socket)
            self._visited.add(table_id)
            yield room, holds
        finally:
            if table_id in self._rooms:
                self._rooms[table_id][0].leave(socket)
                self._visited.add(table_id)
            _count_down(self._sockets_of, owner)
            if not _count_down(self._sockets_at, table_id):
                self._rooms.pop(table_id, None)

    def _hear(self, told: notify.News) -> None:
        if isinstance(told, notify.MoveStored):
            if told.table_id in self._rooms:
                self._rooms[told.table_id][0].hear(told)
        elif told in self._rooms:
            self._rooms[told][0].refresh()

    async def _pulse(self) -> None:
        pulse = await self._pulser.run(presence.pulse, PROCESS)
        if pulse.was_unknown:
            self._visited.update(self._rooms)
        notify.set_alone(pulse.alone)
        self._has_pulse = True

    async def _sweep(self) -> None:
        await self._sweeper.run(sweep_tables)

    async def _store_visitors(self) -> None:
        if not (self._visited and self._has_pulse):
            return
        tables, self._visited = self._visited, set()
        visitors = dict.fromkeys(tables, presence.Visitors())
        for table_id in tables & self._rooms.keys():
            visitors[table_id] = self._rooms[table_id][0].audience.visitors()
        try:
            await self._keeper.run(presence.store_visitors, PROCESS, visitors)
        except DATABASE_ERRORS:
            self._visited |= tables
            raise

    async def _look_at_logs(self) -> None:
        """Make up for news that was lost."""
        if not self._rooms:
            return
        stored = await self._keeper.run(read_progress, list(self._rooms))
        for table_id, (room, _) in self._rooms.items():
            if progress := stored.get(table_id):
                room.compare(progress)

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        channel = await layer.new_channel()
        await layer.group_add(notify.GROUP, channel)
        while True:
            for told in notify.news_in(await layer.receive(channel)):
                self._hear(told)


def _load(table_id: str) -> TableState:
    return move_log.load_state(find_table(table_id))


def _count_down(counter: Counter[str], key: str) -> int:
    counter[key] -= 1
    if not counter[key]:
        del counter[key]
    return counter[key]


hub = Hub()
