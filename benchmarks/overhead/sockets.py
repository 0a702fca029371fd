"""Opening and closing sockets: what that costs, and how long it makes a full server pause."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from websockets.sync.client import connect as connect_plainly

from benchmarks.load import SEATS
from benchmarks.load.driving import Pacer, close, connect, until
from benchmarks.load.tables import Table
from benchmarks.overhead.subject import Subject

RECONNECTING = 50  # tables
LONE_SOCKETS, LONE_SECONDS = 40, 0.1  # how many, and how long each is open and then closed
CROWD, CROWD_RATE = 1000, 20  # tables, and their moves a second
_PING_SECONDS = 0.01


def reconnect(subject: Subject) -> int:
    """Open every socket of tables that all had left, eight at a time, and close them."""

    async def visit(tables: Sequence[Table]) -> None:
        await _open(tables)
        await asyncio.sleep(0.5)
        await close(tables)
        await asyncio.sleep(0.3)

    asyncio.run(visit(subject.private_tables(RECONNECTING)))
    return SEATS * RECONNECTING


def open_alone(subject: Subject) -> int:
    """Open and close one socket at a time, each at an empty table. They can share no work."""
    for table in subject.private_tables(LONE_SOCKETS):
        socket = subject.accounts[0].connect(table.id)
        socket.latest("state")
        socket.latest("chat_history")
        time.sleep(LONE_SECONDS)
        socket.close()
        time.sleep(LONE_SECONDS)
    return LONE_SOCKETS


def longest_pause(subject: Subject) -> float:
    """The slowest answer to a ping, in ms, while 4,000 sockets open and then reconnect twice."""

    async def churn(tables: Sequence[Table]) -> None:
        pacer = Pacer(CROWD_RATE, 2)
        for table in tables:
            await _open([table])
            pacer.add([table])
        for table in 2 * list(tables):
            await table.close()
            await _open([table])
        pacer.stop()
        await close(tables)

    tables, ended = subject.private_tables(CROWD), Event()
    with ThreadPoolExecutor(1) as thread:
        pinging = thread.submit(_ping_until, ended, f"{subject.site.ws_url}/ws/lobby/")
        try:
            asyncio.run(churn(tables))
        finally:
            ended.set()
        return 1000 * pinging.result()


async def _open(tables: Sequence[Table]) -> None:
    await connect(tables)
    await until(lambda: all(table.can_move or table.unanswered_for for table in tables))


def _ping_until(ended: Event, url: str) -> float:
    longest = 0.0
    with connect_plainly(url, proxy=None, max_queue=None) as socket:
        while not ended.wait(_PING_SECONDS):
            sent = time.perf_counter()
            socket.ping().wait()
            longest = max(longest, time.perf_counter() - sent)
    return longest
