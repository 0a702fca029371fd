"""Reading ratings. Whoever has no rated match stands at the start."""

from collections.abc import Iterable

from games.ratings.elo import Standing
from games.ratings.models import Rating

__all__ = ["Standing", "ratings_by_game", "ratings_of"]


def ratings_of(game: str, user_ids: Iterable[int]) -> dict[int, Standing]:
    standings = dict.fromkeys(user_ids, Standing())
    rated = Rating.objects.filter(game=game, user_id__in=standings)
    return standings | {row.user_id: row.standing for row in rated}


def ratings_by_game(user_id: int, games: Iterable[str]) -> dict[str, Standing]:
    rated = Rating.objects.filter(user_id=user_id)
    return dict.fromkeys(games, Standing()) | {row.game: row.standing for row in rated}
