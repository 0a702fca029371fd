from celery import shared_task

from games.moderation import digest, overview, retention
from games.moderation.fair_play.examining import examine_new_matches


@shared_task(name="moderation.heartbeat")
def heartbeat(queue: str) -> None:
    overview.note_heartbeat(queue)


@shared_task(name="moderation.take_sample")
def take_sample() -> None:
    overview.current_sample().save()


@shared_task(name="moderation.examine")
def examine() -> None:
    examine_new_matches()


@shared_task(name="moderation.send_digests")
def send_digests() -> None:
    digest.send_digests()


@shared_task(name="moderation.erase_old")
def erase_old() -> None:
    retention.erase_old()
