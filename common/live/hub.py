"""The registry of a server's sockets, which keeps them in step with what is stored."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, TypeVar

from common.live.loops import UNTIL_WOKEN, Loop, wake_loops
from common.live.pubsub import Topic

Key = TypeVar("Key")
Socket = TypeVar("Socket")


class Hub(ABC, Generic[Key, Socket]):
    """Sockets by the key of what they show, such as a table's or a user's id.

    A hint on the topic marks a key as stale, and so does `poll`, in case the hint was lost.
    `refresh` then reads what is stored, and sends it.
    """

    poll_seconds = 1.0
    batch_size: int | None = None  # the most keys in one `refresh`

    def __init__(self, topic: Topic[Any]) -> None:
        self.sockets: dict[Key, set[Socket]] = {}
        self._topic = topic
        self._stale: dict[Key, None] = {}  # in order, so that a busy key holds up no other
        self._has_stale = asyncio.Event()
        topic.subscriber = self.receive

    @abstractmethod
    async def refresh(self, keys: list[Key]) -> None:
        """Bring these keys' sockets up to date. After a failure, `poll` must find them again."""

    @abstractmethod
    async def poll(self) -> None:
        """Find what has changed with no hint."""

    @property
    def loops(self) -> list[Loop]:
        """The hub's three background loops: listen, poll and refresh."""
        return [
            Loop(self._topic.listen, 1),
            Loop(self._poll_while_used, self.poll_seconds),
            Loop(self._refresh_stale, 0.5),
        ]

    @property
    def rest(self) -> float:
        """How long a loop that serves this hub's sockets can rest."""
        return 0 if self.sockets else UNTIL_WOKEN

    @contextmanager
    def registered(self, key: Key, socket: Socket) -> Iterator[None]:
        """Keep a socket in the hub for the block."""
        if not self.sockets:
            wake_loops()
        self.sockets.setdefault(key, set()).add(socket)
        try:
            yield
        finally:
            self.sockets[key].discard(socket)
            if not self.sockets[key]:
                del self.sockets[key]
            if not self.sockets:
                wake_loops()  # a last poll may be under way, and must be followed by another

    def receive(self, hints: list[Any]) -> None:
        self.mark_stale(hints)

    def mark_stale(self, keys: Iterable[Key]) -> None:
        """Refresh these keys soon, if they have sockets here. Many calls make one refresh."""
        self._stale |= {key: None for key in keys if key in self.sockets}
        if self._stale:
            self._has_stale.set()

    async def _poll_while_used(self) -> float:
        await self.poll()
        return self.rest

    async def _refresh_stale(self) -> None:
        while True:
            await self._has_stale.wait()
            batch = list(islice(self._stale, self.batch_size))
            for key in batch:
                del self._stale[key]
            if not self._stale:
                self._has_stale.clear()
            if keys := [key for key in batch if key in self.sockets]:
                await self.refresh(keys)
