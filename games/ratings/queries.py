"""Reading ratings and leaderboards. Whoever has no rated match stands at the start."""

from collections.abc import Iterable, Sequence

from django.db.models import Count, Q, QuerySet

from common.database import fetch
from games.ratings.elo import Standing
from games.ratings.models import Board, Rating


def ratings_of(game: str, user_ids: Iterable[int]) -> dict[int, Standing]:
    standings = dict.fromkeys(user_ids, Standing())
    rated = fetch(Rating, "user_id", standings)
    return standings | {row.user_id: row.standing for row in rated if row.game == game}


def ratings_by_game(user_id: int, games: Iterable[str]) -> dict[str, Standing]:
    rated = Rating.objects.filter(user_id=user_id)
    return dict.fromkeys(games, Standing()) | {row.game: row.standing for row in rated}


ORDER = ("-rating", "id")


def leaderboard(game: str, board: str = Board.PEOPLE) -> QuerySet[Rating]:
    listed = Rating.objects.filter(game=game, board=board, matches__gt=0)
    return listed.select_related("user").order_by(*ORDER)


def rank_of(row: Rating) -> int:
    """A rating's rank on its leaderboard. Equal ratings share one."""
    return leaderboard(row.game, row.board).filter(rating__gt=row.rating).count() + 1


def with_ranks(page: Sequence[Rating]) -> list[tuple[int, Rating]]:
    """Give each row of a leaderboard's page its rank. The page may begin within a tie."""
    if not page:
        return []
    top, ratings = page[0].rating, [row.rating for row in page]
    counts = (
        leaderboard(page[0].game, page[0].board)
        .filter(rating__gte=top)
        .aggregate(through=Count("id"), above=Count("id", filter=Q(rating__gt=top)))
    )
    before_page = counts["through"] - ratings.count(top)
    return [
        (
            1 + (counts["above"] if row.rating == top else before_page + ratings.index(row.rating)),
            row,
        )
        for row in page
    ]
