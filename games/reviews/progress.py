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


def accuracy_of(review: Review) -> int | None:
    """The percentage of the real choices that were good."""
    choices = len(review.own("decisions"))
    return round(100 * (1 - len(review.mistakes) / choices)) if choices else None


def memory_of(review: Review) -> int | None:
    """The percentage of the known throws that were made, where each slip counts as one more."""
    throws = review.own("throws")
    chances = len(throws) + sum(not slip["late"] for slip in review.own("slips"))
    return round(100 * sum(one["made"] for one in throws) / chances) if chances else None


class Mistake(NamedTuple):
    review: Review
    decision: Json


def mistakes_in(reviews: QuerySet[Review]) -> list[Mistake]:
    """The newest match's first, and in each the dearest first."""
    return [
        Mistake(review, decision)
        for review in reviews
        for decision in sorted(review.mistakes, key=lambda one: -one["loss"])
    ]


def dearest_kind(mistakes: list[Mistake]) -> str | None:
    costs: Counter[str] = Counter()
    for _, decision in mistakes:
        costs[decision["kind"]] += decision["loss"]
    return max(costs, key=costs.__getitem__, default=None)
