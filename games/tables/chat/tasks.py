from celery import shared_task

from games.tables.chat.retention import erase_old_lines


@shared_task(name="chat.erase_old")
def erase_old() -> None:
    erase_old_lines()
