"""The work that a server does in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

logger = logging.getLogger(__name__)


async def repeat(duty: Callable[[], Awaitable[None]], seconds: float) -> None:
    failing = False
    while True:
        try:
            await duty()
            failing = False
        except Exception:
            # An outage gets one line in the log, not four a second.
            if not failing:
                logger.exception("%s failed, and is tried until it works", duty.__name__)
            failing = True
        await asyncio.sleep(seconds)
