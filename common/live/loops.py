"""The process's one event loop, and the background loops and tasks that run on it."""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import NamedTuple

from common.database import DATABASE_ERRORS

logger = logging.getLogger(__name__)


class Loop(NamedTuple):
    """Work that is done again `pause` seconds after it has ended or failed.

    Work that has nothing to do returns how many seconds it can rest. `wake_loops` ends every rest.
    """

    work: Callable[[], Awaitable[float | None]]
    pause: float


UNTIL_WOKEN = 3600.0

_lock = threading.Lock()
_event_loop: asyncio.AbstractEventLoop | None = None
_alarms: dict[Loop, asyncio.Event] = {}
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
        if loop not in _alarms:
            _alarms[loop] = asyncio.Event()
            spawn(_repeat(loop, _alarms[loop]))


def wake_loops() -> None:
    """End the loops' rests, since something has happened. Call it on the event loop."""
    for alarm in _alarms.values():
        alarm.set()


async def _repeat(loop: Loop, alarm: asyncio.Event) -> None:
    failing = False
    while True:
        alarm.clear()
        try:
            rest, failing = await loop.work() or 0, False
        except Exception:
            # An outage gets one line in the log, not four a second.
            if not failing:
                logger.exception("%s failed, and is tried until it works", loop.work.__qualname__)
            rest, failing = 0, True
        await asyncio.sleep(loop.pause)
        with suppress(TimeoutError):
            async with asyncio.timeout(rest - loop.pause):
                await alarm.wait()
