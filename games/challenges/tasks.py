import asyncio

from anyio import to_process
from celery import shared_task

from common.live.loops import event_loop
from games.challenges import deals, making
from games.challenges.models import Challenge


@shared_task(name="challenges.score_bots")
def score_bots(challenge_id: str) -> None:
    """Store what the bots score in a challenge. They think in a child process, as at a table."""
    unscored = Challenge.objects.filter(id=challenge_id, bot_scores__isnull=True)
    if challenge := unscored.first():
        terms = [challenge.terms_of(number) for number in range(challenge.deals)]
        scoring = to_process.run_sync(deals.score_bots, terms)
        unscored.update(bot_scores=asyncio.run_coroutine_threadsafe(scoring, event_loop()).result())


@shared_task(name="challenges.delete_unused")
def delete_unused() -> None:
    making.delete_unused()
