"""Collecting garbage in a web server, in pauses that players do not notice.

Python's own rule would walk every socket's objects, for some tenths of a second, several times a
minute: a socket replaces a few long-lived objects at each move, and the rule counts only the new.
Here they are walked when memory has really grown, as it does by what closed sockets leave behind.
"""

import asyncio
import gc
import sys

_YOUNG_SECONDS = 0.25
_GROWTH = 1.25
_NEVER = 2**30


def freeze_loaded_objects() -> None:
    """Keep every later collection from walking the objects that exist now."""
    gc.collect()
    gc.freeze()


class Collector:
    def __init__(self) -> None:
        self._kept = sys.getallocatedblocks()

    def collect(self) -> None:
        gc.collect(1)
        # An allocator that keeps no count answers 0, and then every collection is a full one.
        if sys.getallocatedblocks() >= _GROWTH * self._kept:
            gc.collect()
            self._kept = sys.getallocatedblocks()


async def collect_garbage() -> None:
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    collector = Collector()
    while True:
        await asyncio.sleep(_YOUNG_SECONDS)
        collector.collect()
