from celery import shared_task

from games.tables.runner.table_runner import attend_table


@shared_task(name="tables.attend")
def attend(table_id: str, seq: int | None) -> None:
    attend_table(table_id, seq)
