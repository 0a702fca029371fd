from celery import shared_task

from tournaments.running.schedule import advance_due


@shared_task(name="tournaments.advance")
def advance() -> None:
    advance_due()
