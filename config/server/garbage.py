"""Collecting garbage in a web server, in pauses that players do not notice.

Python's own rule would walk every socket's objects, for some tenths of a second, several times a
minute: a socket replaces a few long-lived objects at each move, and the rule counts only the new.
Here the old objects are walked only when the open sockets cannot account for the server's memory.
A closed socket leaves no cycle behind, so that is seldom, and mostly once the sockets have gone.
"""

import gc
import sys

from common.live.consumer import count_open_sockets
from common.live.rush import is_rush

_GROWTH = 1.25
BLOCKS_A_SOCKET = 800  # twice what one holds, with its share of a table
_YOUNGEST = 10_000  # objects: a request leaves a few hundred
_NEVER = 2**30
_IDLE_SECONDS = 10


def freeze_loaded_objects() -> None:
    """Keep every later collection from walking the objects that exist now."""
    gc.collect()
    gc.freeze()


class Collector:
    def __init__(self) -> None:
        self._kept = 0  # the blocks that were in use at the last full collection, less the sockets'

    def collect(self, sockets: int) -> None:
        gc.collect(1)
        blocks, allowed = sys.getallocatedblocks(), BLOCKS_A_SOCKET * sockets
        self._kept = min(self._kept, blocks)
        if blocks - allowed >= _GROWTH * self._kept and not is_rush():
            gc.collect()
            self._kept = max(self._kept, sys.getallocatedblocks() - allowed)


_collector = Collector()


async def collect_garbage() -> float:
    # Whatever outlives a middle collection is old, so those are few: it may be a request's.
    gc.set_threshold(_YOUNGEST, _NEVER, _NEVER)
    sockets = count_open_sockets()
    _collector.collect(sockets)
    return 0 if sockets else _IDLE_SECONDS
