"""A person's results, for "download my data". They outlast the account, unnamed."""

from django.db.models import F

from accounts.models import User
from games.engine.game import Json


def export_matches(user: User) -> list[Json]:
    of_match = {name: F(f"match__{name}") for name in ("game", "rated", "started_at", "voided")}
    own = ("match_id", "ended_at", "seat", "total", "place", "forfeited", "figures")
    return [dict(row) for row in user.results.order_by("id").values(*own, **of_match)]
