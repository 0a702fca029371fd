"""`ravspel`, with the one fault that the suite is there to catch: it answers before it commits."""

import asyncio
import sys

from config.cli import main
from config.env import startup

startup.set_up_django()

from games.tables.runner.writer import writer  # noqa: E402

LATE_SECONDS = 0.5
_store, _later = writer.store, set()


async def _store_later(entry):
    await asyncio.sleep(LATE_SECONDS)
    await _store(entry)


async def _answer_at_once(entry):
    _later.add(asyncio.create_task(_store_later(entry)))
    return True


writer.store = _answer_at_once
if __name__ == "__main__":
    sys.exit(main())
