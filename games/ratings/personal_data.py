"""A person's ratings. They outlast the account, unnamed, since others' ratings rest on them."""

from accounts.models import User
from games.engine.game import Json
from games.ratings.models import Board


def export_ratings(user: User) -> Json:
    changes = user.rating_changes.order_by("id")
    return {
        "now": list(user.ratings.values("game", "rating", "matches")),
        "changes": list(
            changes.values("game", "match_id", "reason", "before", "change", "made_at")
        ),
    }


def leave_leaderboards(user: User) -> None:
    user.ratings.update(board=Board.NONE)
