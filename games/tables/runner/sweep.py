"""The sweep: it wakes the tables whose step is overdue, such as a time-out or a lost task's."""

import asyncio
from functools import partial

from common.live.due_work import seconds_until
from games.tables.models import LIVE
from games.tables.runner.table_runner import runner_for, step_threads
from games.tables.store.due import claim_overdue, next_overdue_at

_AT_ONCE = 8  # so that the readers' threads stay free for the sockets


async def sweep_tables() -> float:
    """Wake the overdue tables, and return the seconds until the next one."""
    if rest := await seconds_until(partial(next_overdue_at, *LIVE)):
        return rest
    claimed = await step_threads.run(claim_overdue, *LIVE)
    for start in range(0, len(claimed), _AT_ONCE):
        tables = claimed[start : start + _AT_ONCE]
        await asyncio.gather(*(runner_for(table.id).run_due() for table in tables))
    return 0
