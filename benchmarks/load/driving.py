"""Deciding when each table moves."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence

from benchmarks.load.tables import Table

PATIENCE = 600


async def until(check: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not check():
            await asyncio.sleep(0.02)


async def connect(tables: Iterable[Table], at_once: int = 8) -> None:
    waiting = iter(tables)

    async def lane() -> None:
        for table in waiting:
            await table.connect()

    await asyncio.gather(*(lane() for _ in range(at_once)))


async def close(tables: Iterable[Table]) -> None:
    for table in tables:
        await table.close()


async def flat_out(
    tables: Sequence[Table], at_once: int, is_done: Callable[[Table], bool] | None = None
) -> None:
    """Play so many tables at a time as fast as they go, each until it is over or done."""
    waiting = iter(tables)

    async def lane() -> None:
        for table in waiting:
            await _play_out(table, is_done or (lambda table: False))

    await asyncio.gather(*(lane() for _ in range(at_once)))


def keep_moving(tables: Sequence[Table], at_once: int) -> None:
    """Have the tables take turns to move, with so many moves on their way."""
    resting: deque[Table] = deque()
    moving: set[Table] = set()

    def on_rest(table: Table) -> None:
        moving.discard(table)
        resting.append(table)
        while resting and len(moving) < at_once:
            if (turn := resting.popleft()).can_move:
                moving.add(turn)
                turn.move()

    for table in tables:
        table.on_rest = on_rest
        on_rest(table)


async def _play_out(table: Table, is_done: Callable[[Table], bool]) -> None:
    done = asyncio.Event()

    def on_rest(table: Table) -> None:
        if table.is_over or is_done(table):
            done.set()
        elif table.can_move and not done.is_set():
            table.move()

    table.on_rest = on_rest
    on_rest(table)
    await asyncio.wait_for(done.wait(), PATIENCE)


class Pacer:
    """Makes moves at random moments, `rate` a second, however slow the server is to answer.

    Each goes to the table that has waited longest, if it has waited `think` seconds. A moment
    that finds no such table is counted in `skipped`.
    """

    def __init__(self, rate: float, think: float) -> None:
        self.rate, self._think = rate, think
        self._resting: deque[tuple[float, Table, int]] = deque()
        self._chance = random.Random(1)
        self.skipped = 0
        self._running = asyncio.create_task(self._run())
        # Nothing awaits the task, so this hands its error to the loop.
        self._running.add_done_callback(lambda task: task.cancelled() or task.result())

    def add(self, tables: Iterable[Table]) -> None:
        for table in tables:
            table.on_rest = self._note
            self._note(table)

    def stop(self) -> None:
        self._running.cancel()

    def _note(self, table: Table) -> None:
        if table.can_move:
            self._resting.append((time.monotonic() + self._think, table, table.seq))

    async def _run(self) -> None:
        next_at = time.monotonic()
        while True:
            next_at += self._chance.expovariate(self.rate)
            await asyncio.sleep(next_at - time.monotonic())
            while self._resting and self._resting[0][0] <= time.monotonic():
                _, table, seq = self._resting.popleft()
                if table.seq == seq and table.can_move:
                    table.move()
                    break
            else:
                self.skipped += 1
