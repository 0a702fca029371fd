"""Asking for a seat's review, and working through the queue of them."""

import logging
import multiprocessing
from concurrent.futures import Executor, ProcessPoolExecutor
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from common.cores import work_in_the_background
from common.database import OUTAGE_ERRORS
from common.queues import REVIEW, enqueue
from common.rate_limits import check_rate_limit
from common.refusals import InvalidInput, RateLimited, Refusal
from games import coach
from games.engine.records import read_record
from games.matches.models import FinishedMatch
from games.reviews.models import Review
from games.tables.models import LoggedMove, Maker

logger = logging.getLogger(__name__)

MOST_WAITING = 60
_MOST_ATTEMPTS = 3
_LEASE = timedelta(seconds=60)  # longer than any round takes
_RETRY_SECONDS = 60
_REST_AFTER_FAILING = timedelta(hours=1)


def ask_for_review(match: FinishedMatch, seat: int, asker: object) -> Review:
    """Return the seat's review, done or not. The caller has checked that the match may be seen.

    Each asking sends a task for one that waits, so a task that is lost does no harm.
    """
    if not match.players.filter(seat=min(seat, 99)).exists():
        raise InvalidInput("no_such_seat", gettext_noop("The table has no such seat."), "seat")
    review = match.reviews.filter(seat=seat).first()
    if review is None or review.version < coach.VERSION or _failed_long_ago(review):
        review = _add_to_queue(match, seat, asker)
    if review.result is None and review.due_at <= timezone.now():
        if review.attempts >= _MOST_ATTEMPTS:
            message = gettext_noop("The coach could not go through this match.")
            raise Refusal("review_failed", message)
        enqueue("reviews.work", [], REVIEW)
    return review


def finished_review(match: FinishedMatch, seat: int) -> Review | None:
    """Return the seat's review if it is done, without asking for one."""
    return match.reviews.filter(seat=seat, result__isnull=False).first()


def _failed_long_ago(review: Review) -> bool:
    is_given_up = review.result is None and review.attempts >= _MOST_ATTEMPTS
    return is_given_up and review.due_at < timezone.now() - _REST_AFTER_FAILING


def _add_to_queue(match: FinishedMatch, seat: int, asker: object) -> Review:
    check_rate_limit("reviews", asker)
    if _waiting().count() >= MOST_WAITING:
        enqueue("reviews.work", [], REVIEW)  # those who filled the queue may have stopped asking
        message = gettext_noop("The coach has many matches to go through. Try again in a minute.")
        raise RateLimited("queue_full", message, _RETRY_SECONDS)
    useless = Q(version__lt=coach.VERSION) | Q(result__isnull=True, attempts__gte=_MOST_ATTEMPTS)
    match.reviews.filter(useless, seat=seat).delete()
    return match.reviews.get_or_create(seat=seat, defaults={"version": coach.VERSION})[0]


def _waiting() -> QuerySet[Review]:
    return Review.objects.filter(result__isnull=True, attempts__lt=_MOST_ATTEMPTS)


def work_through_queue() -> None:
    """Review the oldest that waits, until none does. The thinking is a child process's."""
    if (review := _claim()) is None:
        return
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawning, initializer=work_in_the_background) as child:
        while review:
            try:
                work_out(review, child)
            except OUTAGE_ERRORS:
                raise
            except Exception:
                logger.exception("The review of seat %d at %s failed", review.seat, review.match_id)
                return
            review = _claim()


@transaction.atomic
def _claim() -> Review | None:
    due = _waiting().filter(due_at__lte=timezone.now()).order_by("due_at")
    if review := due.select_for_update(skip_locked=True, no_key=True).first():
        review.due_at, review.attempts = timezone.now() + _LEASE, review.attempts + 1
        review.save(update_fields=["due_at", "attempts"])
    return review


def work_out(review: Review, child: Executor) -> None:
    record, stored = read_record(review.match.record), Review.objects.filter(pk=review.pk)
    rounds, parts = coach.rounds_of(record.positions()), []
    for positions in rounds:
        parts.append(child.submit(coach.review_round, positions, review.seat).result())
        stored.update(progress=len(parts) / len(rounds), due_at=timezone.now() + _LEASE)
    made = LoggedMove.objects.filter(
        table=review.match_id, seat=review.seat, maker__in=(Maker.BOT, Maker.CLOCK)
    )
    is_person = review.match.players.filter(seat=review.seat, user__isnull=False).exists()
    stored.update(
        result=coach.join_rounds(record.game.key, review.seat, parts),
        not_own=[seq - 1 for seq in made.values_list("seq", flat=True)] if is_person else [],
        version=coach.VERSION,
    )
