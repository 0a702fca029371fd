"""The players of a game, best first."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.ratings.models import Rating

ORDER = ("-rating", "id")


def leaderboard(game: str) -> QuerySet[Rating]:
    listed = Rating.objects.filter(game=game, matches__gt=0, user__is_deleted=False)
    return listed.select_related("user").order_by(*ORDER)


def rank_of(game: str, rating: float) -> int:
    """Equal ratings share a rank."""
    return leaderboard(game).filter(rating__gt=rating).count() + 1


def with_ranks(game: str, page: Sequence[Rating]) -> list[tuple[int, Rating]]:
    """A page of the leaderboard, which may begin in the middle of a tie."""
    if not page:
        return []
    top = page[0].rating
    ratings = [row.rating for row in page]
    first, through_top = rank_of(game, top), leaderboard(game).filter(rating__gte=top).count()
    after_top = through_top + 1 - ratings.count(top)
    return [
        (first if row.rating == top else after_top + ratings.index(row.rating), row) for row in page
    ]
