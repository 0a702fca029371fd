"""The one writer of a server: it stores all waiting moves in one commit."""

import asyncio
import time

from common.database import DatabaseThreads
from games.tables.state.table_state import ValidatedMove
from games.tables.store import move_log

_AT_A_TIME = 500
# A commit costs as much as several moves, so a busy server lets moves gather between commits:
# this long for each table that moved in the last second, up to a limit.
_GATHER_SECONDS, _MOST_GATHER_SECONDS = 0.0001, 0.015

_Waiting = tuple[ValidatedMove, asyncio.Future[bool]]


class Writer:
    def __init__(self) -> None:
        self._thread = DatabaseThreads("writer", 1)
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None
        self._next_commit = 0.0
        self._moved_at: dict[str, float] = {}  # by table, oldest first

    async def store(self, validated: ValidatedMove) -> bool:
        """Commit a move, and return whether it was stored. After an error, read the log."""
        outcome: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((validated, outcome))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return await outcome

    async def _write(self) -> None:
        while self._waiting:
            if (early := self._next_commit - time.monotonic()) > 0.001:
                await asyncio.sleep(early)
            batch = self._take_batch()
            moves = [validated for validated, _ in batch]
            self._plan_next_commit(moves)
            try:
                stored = await self._thread.run(move_log.store_moves, moves)
            except Exception as error:
                for _, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_exception(error)
            else:
                for validated, outcome in batch:
                    if not outcome.cancelled():
                        outcome.set_result(validated.table.id in stored)

    def _take_batch(self) -> list[_Waiting]:
        """Take one move for each table: a runner whose wait was cancelled may have left one."""
        batch: dict[str, _Waiting] = {}
        waiting, self._waiting = self._waiting, []
        for one in waiting:
            if (table_id := one[0].table.id) in batch or len(batch) == _AT_A_TIME:
                self._waiting.append(one)
            else:
                batch[table_id] = one
        return list(batch.values())

    def _plan_next_commit(self, moves: list[ValidatedMove]) -> None:
        now, moved_at = time.monotonic(), self._moved_at
        for validated in moves:
            moved_at.pop(validated.table.id, None)
            moved_at[validated.table.id] = now
        while moved_at[oldest := next(iter(moved_at))] < now - 1:
            del moved_at[oldest]
        self._next_commit = now + min(len(moved_at) * _GATHER_SECONDS, _MOST_GATHER_SECONDS)


writer = Writer()
