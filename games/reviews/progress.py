"""What a person's latest reviews say of their play: accuracy, memory and the dearest mistakes."""

from collections import Counter
from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.models import User
from games.engine.game import Json
from games.reviews.models import Review

LATEST = 30


def reviews_of(user: User, game: str) -> QuerySet[Review]:
    """The finished reviews of the user's own seats, newest first."""
    own = Review.objects.filter(
        match__players__user=user, match__players__seat=F("seat"), match__game=game
    )
    done = own.filter(result__isnull=False).annotate(ended_at=F("match__ended_at"))
    return done.order_by("-match__ended_at")[:LATEST]


class Tally(NamedTuple):
    right: int
    out_of: int

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.out_of)


def accuracy_of(review: Review) -> Tally:
    """The good choices among the real ones."""
    choices = len(review.own("decisions"))
    return Tally(choices - len(review.mistakes), choices)


def memory_of(review: Review) -> Tally:
    """The known throws that were made, where each slip counts as one more that was not."""
    throws, slips = review.own("throws"), sum(not one["late"] for one in review.own("slips"))
    return Tally(sum(one["made"] for one in throws), len(throws) + slips)


class Mistake(NamedTuple):
    review: Review
    decision: Json


def mistakes_in(reviews: QuerySet[Review]) -> list[Mistake]:
    """List the reviews' mistakes, with the kind that costs most first, and newest first in each."""
    found = [Mistake(review, decision) for review in reviews for decision in review.mistakes]
    costs: Counter[str] = Counter()
    for _, decision in found:
        costs[decision["kind"]] += decision["loss"]
    return sorted(found, key=lambda one: -costs[one.decision["kind"]])
