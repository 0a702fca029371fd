"""Telling every server that something stored has changed, so that it reads it again.

Such news may be lost, so whoever listens also looks at the database now and then.
"""

import asyncio
from collections.abc import Callable, Iterable

from channels.layers import get_channel_layer
from django.db import transaction

from common.live import broadcast
from common.live.broadcast import PROCESS


class Topic:
    def __init__(self, group: str) -> None:
        self._group = group
        self._hear: Callable[[list[str]], None] | None = None

    def publish(self, keys: Iterable[object]) -> None:
        """From any thread. Inside a transaction, this waits for its commit."""
        if texts := [str(key) for key in keys]:
            transaction.on_commit(
                lambda: asyncio.run_coroutine_threadsafe(self._send(texts), broadcast.layer_loop())
            )

    async def _send(self, keys: list[str]) -> None:
        if self._hear:
            self._hear(keys)
        await broadcast.send(self._group, {"type": "changed", "from": PROCESS.hex, "keys": keys})

    async def listen(self, hear: Callable[[list[str]], None]) -> None:
        """Runs until the layer fails. This process's own news is heard without the layer."""
        self._hear = hear
        layer = get_channel_layer()
        assert layer is not None
        channel = await layer.new_channel()
        await layer.group_add(self._group, channel)
        while True:
            message = await layer.receive(channel)
            if message["from"] != PROCESS.hex:
                hear(message["keys"])
