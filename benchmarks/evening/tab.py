"""An open page, with the sockets and timers that its scripts have."""

import asyncio
import json
import re
from collections.abc import Callable, Coroutine
from typing import Any

import msgspec

from benchmarks.evening.browser import Browser, attribute
from benchmarks.evening.tally import Tally
from benchmarks.load.wire import Wire
from games.engine.game import Json

_POLL_SECONDS = 2
_PREFETCH_PAUSE = 0.2  # as in js/tournaments/table-files.js
_PROBE_SECONDS = 10


class Tab:
    """A page from when it has loaded until it is left. `on_call` gets the tables that call."""

    def __init__(
        self, browser: Browser, tally: Tally, on_call: Callable[[str], None] = lambda table: None
    ) -> None:
        self.browser, self._tally, self._on_call = browser, tally, on_call
        self._wires: list[Wire] = []
        self._tasks: set[asyncio.Task[None]] = set()

    async def run_scripts(self, page: str) -> None:
        """Do what the scripts of every page and of a tournament's pages do."""
        if path := attribute(page, "hx-get"):
            self.start(self._poll(path))
        if listed := re.search('id="table-files"[^>]*>(.*?)</script>', page):
            self.start(self._prefetch(json.loads(listed[1])))
        if seconds := attribute(page, "data-wait"):
            self.start(self._connect_notices_after(float(seconds)))
        elif (query := attribute(page, "data-watch")) or "<site-notices" in page:
            await self.connect(Wire(self._hear_lobby), f"/ws/lobby/?{query}")

    async def connect(self, wire: Wire, path: str) -> None:
        await self.browser.open_socket(wire, path)
        self._wires.append(wire)
        self.start(_probe(wire))

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Run work until the page is left."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    async def leave(self) -> None:
        for task in list(self._tasks):
            task.cancel()
        wires, self._wires = self._wires, []
        await asyncio.gather(*(wire.close() for wire in wires))

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # The browser has counted its own failures.
        if not task.cancelled() and not isinstance(task.exception(), ConnectionError):
            task.result()

    def _hear_lobby(self, text: bytes) -> None:
        message: Json = msgspec.json.decode(text)
        if message["type"] == "tournament":
            self._tally.counts.update({"updates": 1, "bytes of updates": len(text)})
        elif message["type"] == "notices":
            for call in message["calls"]:
                self._on_call(call["table"])

    async def _connect_notices_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        await self.connect(Wire(self._hear_lobby), "/ws/lobby/")

    async def _poll(self, path: str) -> None:
        """Poll as the pages of release 0.1.0 do, so that it can be measured too."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            response = await self.browser.request("poll", "GET", path, {"HX-Request": "true"})
            if response.status == 200:
                self._tally.counts.update({"updates": 1, "bytes of updates": len(response.body)})
                path = attribute(response.text, "hx-get")

    async def _prefetch(self, paths: list[str]) -> None:
        for path in paths:
            await asyncio.sleep(_PREFETCH_PAUSE)
            await self.browser.fetch(path)


async def _probe(wire: Wire) -> None:
    while True:
        await asyncio.sleep(_PROBE_SECONDS)
        wire.send(b'{"type": "probe"}')
