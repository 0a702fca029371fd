"""A rush of requests, as when a full room goes to its tables. Work that can wait gives way."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

RUSH = 8  # requests that wait for their turn
_LONGEST_WAIT_SECONDS = 4

_queued = 0


@contextmanager
def queued() -> Iterator[None]:
    """Count a request as waiting for the block. Use it on the event loop."""
    global _queued
    _queued += 1
    try:
        yield
    finally:
        _queued -= 1


def is_rush() -> bool:
    return _queued >= RUSH


async def give_way() -> None:
    """Wait until a rush is over, but not for long."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
            while is_rush():
                await asyncio.sleep(0.1)
