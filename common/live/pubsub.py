"""Publishing hints that stored data has changed, to every web server.

The database is the truth. A hint only makes a server read it at once, and it may be lost, so
whoever subscribes also polls: see `hub.py`. Old and new processes overlap in an upgrade, so a
topic's group and messages must stay as they were released.
"""

import asyncio
import logging
import uuid
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

from common.live.loops import event_loop, spawn, wake_loops

logger = logging.getLogger(__name__)

PROCESS = uuid.uuid4()
_SECONDS_TO_SEND = 2
_SECONDS_BETWEEN_BATCHES = 0.005

Hint = TypeVar("Hint")
Message = dict[str, Any]


class Topic(Generic[Hint]):
    """A group on the channel layer. Its hints are keys, which `read_key` reads from their text."""

    def __init__(self, group: str, read_key: Callable[[str], Any] = str) -> None:
        self.others_listen = True
        # Hints from this process come straight here, and so also while Redis is down.
        self.subscriber: Callable[[list[Hint]], None] | None = None
        self._group, self._read_key = group, read_key
        self._unsent: list[Hint] = []
        self._sending: asyncio.Task[None] | None = None

    def encode(self, hints: list[Hint]) -> list[Message]:
        return [{"type": "changed", "keys": [str(hint) for hint in hints]}]

    def decode(self, message: Message) -> list[Hint]:
        return [self._read_key(key) for key in message["keys"]]

    def publish(self, hints: Iterable[Hint], *, delay: float = 0) -> None:
        """Publish to every server, this one too, `delay` seconds after the transaction commits."""
        if listed := list(hints):
            loop = event_loop()
            transaction.on_commit(
                lambda: loop.call_soon_threadsafe(loop.call_later, delay, self._deliver, listed)
            )

    def send_to_others(self, hints: list[Hint]) -> None:
        """Send with the next batch, without waiting. Call it on the event loop."""
        if self.others_listen:
            self._unsent += hints
            if self._sending is None or self._sending.done():
                self._sending = spawn(self._send_batches())

    def receive(self, message: Message) -> None:
        """Pass a message from the channel layer to the subscriber, unless it began here."""
        if self.subscriber and message.get("from") != PROCESS.hex:
            wake_loops()
            self.subscriber(self.decode(message))

    async def listen(self) -> None:
        """Receive the other processes' hints, until the channel layer fails."""
        layer = _layer()
        channel = await layer.new_channel()
        await layer.group_add(self._group, channel)
        while True:
            self.receive(await layer.receive(channel))

    def _deliver(self, hints: list[Hint]) -> None:
        wake_loops()
        if self.subscriber:
            self.subscriber(hints)
        self.send_to_others(hints)

    async def _send_batches(self) -> None:
        while self._unsent:
            hints, self._unsent = self._unsent, []
            try:
                async with asyncio.timeout(_SECONDS_TO_SEND):
                    for message in self.encode(hints):
                        await _layer().group_send(self._group, message | {"from": PROCESS.hex})
            except Exception as error:
                logger.warning("Could not tell the other servers: %r", error)
            await asyncio.sleep(_SECONDS_BETWEEN_BATCHES)


def _layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer
