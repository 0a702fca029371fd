from celery import shared_task

from games.tables.chat.retention import erase_old_lines

erase_old = shared_task(name="chat.erase_old")(erase_old_lines)
