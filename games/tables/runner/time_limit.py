"""Running plain Python for a limited time."""

import asyncio
import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


async def within(seconds: float, work: Callable[[], T]) -> T:
    """The work's result or error, or TimeoutError. Work that overruns is stopped where it is."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except SystemExit:
            outcome.cancel()
        except Exception as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, name="limited", daemon=True)
    thread.start()
    try:
        return await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(outcome)), seconds)
    finally:
        if not outcome.done() and thread.ident:
            # Python has no other way to end a thread, and an endless loop would keep a core.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            )
