"""This server's table sockets: it passes hints to their runners, and stores who is here."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from typing import Protocol

from common.database import DATABASE_ERRORS, DatabaseThreads
from common.live.due_work import LONGEST_REST
from common.live.hub import Hub
from common.live.loops import spawn
from common.live.pubsub import PROCESS
from common.outages import Part, has_failed_since
from games.tables.runner.audience import Subscriber
from games.tables.runner.table_runner import TableRunner, runner_for
from games.tables.store import heartbeats, presence
from games.tables.store.notify import Hint, tables_topic
from games.tables.store.queries import read_progress, require_table_id


class TableSocket(Subscriber, Protocol):
    async def say_unavailable(self) -> None: ...

    async def close_for_now(self) -> None: ...


class TableHub(Hub[str, TableSocket]):
    """Sockets by table id."""

    def __init__(self) -> None:
        super().__init__(tables_topic)
        self._unstored: set[str] = set()  # tables whose visitors have changed
        self._has_unstored = asyncio.Event()
        self._is_registered = asyncio.Event()  # the server has its row, which presences point to
        self._rest = 0.0  # the heartbeat's last
        self._beat_at = 0.0  # when the last heartbeat that was stored began
        self._warned: set[TableSocket] = set()  # the pages that know of a full disk
        self._thread = DatabaseThreads("presence", 1)
        self._heartbeat_thread = DatabaseThreads("heartbeat", 1)

    @asynccontextmanager
    async def subscribed(self, table_id: str, socket: TableSocket) -> AsyncIterator[TableRunner]:
        """Keep a socket subscribed to its table's runner for the block."""
        require_table_id(table_id)  # the poll asks the database about every key
        runner = runner_for(table_id)
        with self.registered(table_id, socket):
            try:
                await runner.subscribe(socket)
                self._note_visitors([table_id])
                yield runner
            finally:
                runner.audience.remove(socket)
                self._warned.discard(socket)
                self._note_visitors([table_id])
                runner.linger()

    def receive(self, hints: list[Hint]) -> None:
        for hint in hints:
            if isinstance(hint, str):
                self.mark_stale([hint])
            elif hint.table_id in self.sockets:
                spawn(runner_for(hint.table_id).follow(hint))

    async def refresh(self, keys: list[str]) -> None:
        for table_id in keys:
            spawn(runner_for(table_id).refresh())

    async def poll(self) -> None:
        if not self.sockets:
            return
        stored = await self._thread.run(read_progress, list(self.sockets))
        for table_id in stored.keys() & self.sockets.keys():
            if (runner := runner_for(table_id)).is_behind(stored[table_id]):
                spawn(runner.catch_up_to(stored[table_id]))

    async def send_heartbeat(self) -> float:
        """Store that this server lives, and tell the pages whether it can store anything."""
        since = self._beat_at
        try:
            return await self._store_heartbeat()
        finally:
            await self._tell_pages_of_disk(is_full=has_failed_since(Part.DISK, since))

    async def _tell_pages_of_disk(self, *, is_full: bool) -> None:
        """Tell the pages why their tables stand still, and afterwards have them connect again."""
        if is_full:
            pages = {one for sockets in self.sockets.values() for one in sockets if one.on_page}
            untold, self._warned = pages - self._warned, pages
            for page in untold:
                await page.say_unavailable()
        else:
            while self._warned:
                await self._warned.pop().close_for_now()

    async def _store_heartbeat(self) -> float:
        """Store a heartbeat. The next is less pressing while no clock is near its end."""
        began = time.monotonic()
        heartbeat = await self._heartbeat_thread.run(
            heartbeats.store_heartbeat,
            PROCESS,
            rested=self._rest,
            is_first=not self._is_registered.is_set(),
            disk_was_full=has_failed_since(Part.DISK, self._beat_at),
        )
        self._beat_at = began
        if heartbeat.was_unknown:
            self._note_visitors(self.sockets)
        tables_topic.others_listen = not heartbeat.alone
        self._is_registered.set()
        self._rest = 0 if self.sockets or heartbeat.is_needed else LONGEST_REST
        return self._rest

    async def store_presence(self) -> None:
        """Wait until some table's visitors have changed, and store them."""
        await self._is_registered.wait()
        await self._has_unstored.wait()
        self._has_unstored.clear()
        tables, self._unstored = self._unstored, set()
        visitors = {table_id: _visitors(self.sockets.get(table_id, ())) for table_id in tables}
        try:
            await self._thread.run(presence.store_visitors, PROCESS, visitors)
        except DATABASE_ERRORS:
            self._note_visitors(tables)
            raise

    def _note_visitors(self, table_ids: Iterable[str]) -> None:
        self._unstored.update(table_ids)
        if self._unstored:
            self._has_unstored.set()


def _visitors(sockets: Collection[Subscriber]) -> presence.Visitors:
    known = [(one.user_id, one.on_page) for one in sockets if one.user_id is not None]
    return presence.Visitors(
        users=sorted({user for user, _ in known}),
        on_pages=sorted({user for user, on_page in known if on_page}),
        strangers=len(sockets) - len(known),
    )


table_hub = TableHub()
