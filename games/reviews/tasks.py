from celery import shared_task

from games.reviews.reviewing import work_through_queue


@shared_task(name="reviews.work")
def work() -> None:
    work_through_queue()
