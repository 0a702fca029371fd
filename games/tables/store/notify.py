"""Telling the servers of a stored move, or that a table has changed, so that they read its log.

News only makes them quick. One that is lost is made up for by their look at the log every second.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import msgspec
from celery import current_app
from msgspec import Struct

from common.live import broadcast
from common.live.broadcast import PROCESS
from common.queues import INSTANT, PACED, SLOW
from games.engine.game import Json, write_move
from games.tables.state.table_state import ValidatedMove

GROUP = "tables"


class MoveStored(Struct, frozen=True, array_like=True):
    """A stored move. A copy of the table that has its epoch and the move before needs no more."""

    table_id: str
    seq: int
    epoch: int
    move: Json
    maker: str
    at: float


News = str | MoveStored  # the first is a table's id


class _Outbox:
    """Sends in batches, off the path of the move that caused the news."""

    def __init__(self) -> None:
        self.tell_here: Callable[[News], None] | None = None
        self.others_listen = True
        self._news: list[News] = []
        self._sending: asyncio.Task[None] | None = None

    def add(self, news: News, here_too: bool) -> None:
        if here_too and self.tell_here:
            self.tell_here(news)
        if self.others_listen:
            self._news.append(news)
            if self._sending is None or self._sending.done():
                self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while self._news:
            news, self._news = msgspec.json.encode(self._news), []
            await broadcast.send(GROUP, {"type": "changed", "from": PROCESS.hex, "news": news})
            await asyncio.sleep(0.005)


_outbox = _Outbox()


def on_local_news(listener: Callable[[News], None]) -> None:
    """News from this process's own threads need not go by way of Redis."""
    _outbox.tell_here = listener


def set_alone(alone: bool) -> None:
    """A site's only server has nobody to tell."""
    _outbox.others_listen = not alone


def news_in(message: Json) -> list[News]:
    """What a message on the channel layer tells that this process does not know."""
    if message["from"] == PROCESS.hex:
        return []
    try:
        return msgspec.json.decode(message["news"], type=list[News])
    except msgspec.DecodeError:
        # From another version, during an upgrade. The look at the log makes up for it.
        return []


def announce(table_id: str) -> None:
    """Call this after the commit, from any thread."""
    broadcast.layer_loop().call_soon_threadsafe(_outbox.add, table_id, True)


def announce_move(validated: ValidatedMove, *, here_too: bool = True) -> None:
    """Call this after the commit, from any thread."""
    if here_too or _outbox.others_listen:
        table, match = validated.table, validated.match
        assert match.move is not None
        move, at = write_move(match.move), table.timing.moved_at
        made = MoveStored(table.id, match.seq, table.epoch, move, validated.maker.value, at)
        broadcast.layer_loop().call_soon_threadsafe(_outbox.add, made, here_too)


logger = logging.getLogger(__name__)

# The broker may be slow or down, and no move or page should wait for it.
_sender = ThreadPoolExecutor(1, "hurry")
_STALE_SECONDS = 3


def enqueue_run_due(table_id: str, pace: str, seq: int | None = None, at: float = 0) -> None:
    """With a seq, the task does nothing if the table has moved on."""
    _send_soon("tables.attend", [table_id, seq], INSTANT if pace == "instant" else PACED, at)


def enqueue_finalizing(table_id: str) -> None:
    _send_soon("matches.finalize", [table_id], SLOW, 0)


def _send_soon(task: str, arguments: list[object], queue: str, at: float) -> None:
    asked_at = time.monotonic()

    def send() -> None:
        if time.monotonic() - asked_at > _STALE_SECONDS:
            return
        countdown = at - time.time()
        try:
            current_app.send_task(
                task,
                arguments,
                queue=queue,
                countdown=countdown if countdown > 0 else None,
                ignore_result=True,
            )
        except Exception as error:
            logger.warning("Could not send the task %s: %r", task, error)

    _sender.submit(send)
