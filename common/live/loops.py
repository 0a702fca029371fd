"""The process's one event loop, and the background loops and tasks that run on it."""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import NamedTuple

from common.database import DATABASE_ERRORS

logger = logging.getLogger(__name__)


class Loop(NamedTuple):
    """Work that is done again `pause` seconds after it has ended or failed."""

    work: Callable[[], Awaitable[None]]
    pause: float


_lock = threading.Lock()
_event_loop: asyncio.AbstractEventLoop | None = None
_started: set[Loop] = set()
_tasks: set[asyncio.Task[None]] = set()


def use_event_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Make a web server's own loop the process's. Call it before any other thread starts."""
    global _event_loop
    _event_loop = loop


def event_loop() -> asyncio.AbstractEventLoop:
    """The loop of the table runners and the channel layer. With no web server, it has a thread."""
    global _event_loop
    with _lock:
        if _event_loop is None:
            _event_loop = asyncio.new_event_loop()
            threading.Thread(target=_event_loop.run_forever, name="loop", daemon=True).start()
        return _event_loop


def spawn(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """Run work that nobody waits for, and log its error. Call it on the event loop."""
    # In a context of its own, since it may outlive the request or socket that starts it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_forget)
    return task


def _forget(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if task.cancelled() or (error := task.exception()) is None:
        return
    name = getattr(task.get_coro(), "__qualname__", "A task")
    if isinstance(error, DATABASE_ERRORS):
        logger.warning("%s was given up: %r", name, error)
    else:
        logger.error("%s failed", name, exc_info=error)


def start_loops(loops: Iterable[Loop]) -> None:
    """Start those that are not running yet."""
    for loop in loops:
        if loop not in _started:
            _started.add(loop)
            spawn(_repeat(loop))


async def _repeat(loop: Loop) -> None:
    failing = False
    while True:
        try:
            await loop.work()
            failing = False
        except Exception:
            # An outage gets one line in the log, not four a second.
            if not failing:
                logger.exception("%s failed, and is tried until it works", loop.work.__qualname__)
            failing = True
        await asyncio.sleep(loop.pause)
