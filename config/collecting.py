"""Collecting garbage in a web server, in pauses that players do not notice.

Python's own rule would walk every socket's objects, for some tenths of a second, several times a
minute: a socket replaces a few long-lived objects at each move, and the rule counts only the new.
"""

import asyncio
import gc
import time

_YOUNG_SECONDS = 0.25
_FULL_SHARE = 1 / 1000  # of the server's time
_NEVER = 2**30


def set_aside_loaded_code() -> None:
    """No later collection walks what exists now."""
    gc.collect()
    gc.freeze()


async def collect_for_ever() -> None:
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    next_full = 0.0
    while True:
        await asyncio.sleep(_YOUNG_SECONDS)
        began = time.thread_time()
        if time.monotonic() < next_full:
            gc.collect(1)
        else:
            gc.collect()
            next_full = time.monotonic() + (time.thread_time() - began) / _FULL_SHARE
