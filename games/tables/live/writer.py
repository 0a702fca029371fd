"""The one writer of a server: it stores all waiting moves in one commit."""

import asyncio

from games.tables import log_writer
from games.tables.live.threads import DatabaseThreads
from games.tables.sitting import Entry

_AT_A_TIME = 500


class Writer:
    def __init__(self) -> None:
        self._thread = DatabaseThreads("writer", 1)
        self._waiting: list[tuple[Entry, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def store(self, entry: Entry) -> bool:
        """True once the move is committed. After False or an error, the log says what happened."""
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, outcome))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        stored: bool = await asyncio.shield(outcome)
        return stored

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_AT_A_TIME], self._waiting[_AT_A_TIME:]
            try:
                stored = await self._thread.run(log_writer.store, [entry for entry, _ in batch])
            except Exception as error:
                for _, outcome in batch:
                    outcome.set_exception(error)
            else:
                for entry, outcome in batch:
                    outcome.set_result(entry.table.id in stored)


writer = Writer()
