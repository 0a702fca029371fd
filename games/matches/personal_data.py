"""A person's results and ratings, for "download my data". They outlast the account, unnamed."""

from django.db.models import F

from accounts.models import User
from games.engine.game import Json


def export_matches(user: User) -> list[Json]:
    of_match = {name: F(f"match__{name}") for name in ("game", "rated", "started_at", "ended_at")}
    own = ("match_id", "seat", "total", "place", "forfeited", "figures")
    return [dict(row) for row in user.results.order_by("id").values(*own, **of_match)]


def export_ratings(user: User) -> Json:
    changes = user.rating_changes.order_by("id")
    return {
        "now": list(user.ratings.values("game", "rating", "matches")),
        "changes": list(changes.values("game", "match_id", "before", "change", "made_at")),
    }
