"""A worker's own timers, for what a table owes after a move that the worker made.

A task through the broker costs several times as much as a bot's move. If the worker dies, the
sweep finds the work, as it does after a lost task.
"""

import asyncio
import logging
import time
from collections.abc import Callable

from common.database import DATABASE_ERRORS, DatabaseThreads
from common.live import broadcast

logger = logging.getLogger(__name__)


class FollowUps:
    def __init__(self) -> None:
        self.running = False  # only in a worker, which lives to see them through
        self._threads = DatabaseThreads("follow-up", 2)
        self._waiting: set[asyncio.Task[None]] = set()

    def call_at(self, at: float, work: Callable[[], None]) -> None:
        """From any thread."""
        broadcast.layer_loop().call_soon_threadsafe(self._begin, at, work)

    def _begin(self, at: float, work: Callable[[], None]) -> None:
        task = asyncio.create_task(self._run(at, work))
        self._waiting.add(task)
        task.add_done_callback(self._waiting.discard)

    async def _run(self, at: float, work: Callable[[], None]) -> None:
        await asyncio.sleep(at - time.time())
        try:
            await self._threads.run(work)
        except DATABASE_ERRORS as error:
            logger.warning("Left a table's next step to the sweep: %r", error)


follow_ups = FollowUps()
