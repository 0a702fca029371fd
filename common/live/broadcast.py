"""Sending on the channel layer from any thread, without waiting. A message may be lost."""

import asyncio
import logging
import threading
import uuid
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

_SECONDS_TO_SEND = 2
_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None


def use_loop(loop: asyncio.AbstractEventLoop) -> None:
    """A server lends its own loop: the in-memory layer works on that one only."""
    global _loop
    _loop = loop


def layer_loop() -> asyncio.AbstractEventLoop:
    """The one loop that this process sends from, so that it keeps one connection to Redis."""
    global _loop
    with _lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="broadcast", daemon=True).start()
        return _loop


async def send(group: str, message: dict[str, Any]) -> None:
    """Call this on `layer_loop()`."""
    layer = get_channel_layer()
    assert layer is not None
    try:
        await asyncio.wait_for(layer.group_send(group, message), _SECONDS_TO_SEND)
    except Exception as error:
        logger.warning("Could not tell the other servers: %r", error)


PROCESS = uuid.uuid4()
