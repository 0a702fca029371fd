import asyncio

from celery import shared_task

from common.live.loops import event_loop
from games.tables.runner.table_runner import runner_for


@shared_task(name="tables.attend")
def run_due(table_id: str, seq: int | None) -> None:
    """Take a table's due step, bots' moves included, on the event loop where its runner lives."""

    async def run() -> None:
        await runner_for(table_id).run_due(seq, in_worker=True)

    asyncio.run_coroutine_threadsafe(run(), event_loop()).result()
