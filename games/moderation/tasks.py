from celery import shared_task

from games.moderation import digest, overview, retention
from games.moderation.fair_play.examining import examine_new_matches

heartbeat = shared_task(name="moderation.heartbeat")(overview.note_heartbeat)


@shared_task(name="moderation.take_sample")
def take_sample() -> None:
    overview.current_sample().save()


examine = shared_task(name="moderation.examine")(examine_new_matches)
send_digests = shared_task(name="moderation.send_digests")(digest.send_digests)
erase_old = shared_task(name="moderation.erase_old")(retention.erase_old)
