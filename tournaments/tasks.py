from celery import shared_task

from tournaments.running.schedule import advance_due

advance = shared_task(name="tournaments.advance")(advance_due)
