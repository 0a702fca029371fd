"""Telling the servers that a table has changed, so that they read its log.

News only makes them quick. One that is lost is made up for by their look at the log every second.
"""

import asyncio
import uuid
from collections.abc import Callable

from accounts import broadcast

GROUP = "tables"
PROCESS = uuid.uuid4()


class _Outbox:
    """Sends in batches, off the path of the move that caused the news."""

    def __init__(self) -> None:
        self.tell_here: Callable[[str], None] | None = None
        self._tables: set[str] = set()
        self._sending: asyncio.Task[None] | None = None

    def add(self, table_id: str, here_too: bool) -> None:
        if here_too and self.tell_here:
            self.tell_here(table_id)
        self._tables.add(table_id)
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._tables:
            tables, self._tables = list(self._tables), set()
            await broadcast.send(GROUP, {"type": "changed", "from": PROCESS.hex, "tables": tables})
            await asyncio.sleep(0.005)


_outbox = _Outbox()


def on_local_news(listener: Callable[[str], None]) -> None:
    """News from this process's own threads need not go by way of Redis."""
    _outbox.tell_here = listener


def announce(table_id: str, *, here_too: bool = True) -> None:
    """Call this after the commit, from any thread."""
    broadcast.layer_loop().call_soon_threadsafe(_outbox.add, table_id, here_too)
