"""The home page's panel of matches over days that have just ended."""

from datetime import timedelta
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import User
from common.database import models_with
from games.engine import GAMES
from games.matches.models import Player

_SHOWN_FOR = timedelta(days=3)
_MOST = 5


def finished_panel(user: User | None, **_: Any) -> str | None:
    """Render them, since most of their players were elsewhere at the last move."""
    if not (user and models_with(user.pk, {Player: "user_id"})):
        return None
    lately = user.results.filter(ended_at__gt=timezone.now() - _SHOWN_FOR, place__isnull=False)
    results = lately.filter(match__table__turn_hours__isnull=False).order_by("-ended_at")
    rows = [
        {"id": match_id, "title": GAMES[game].title, "place": place}
        for match_id, game, place in results.values_list("match", "match__game", "place")[:_MOST]
    ]
    return render_to_string("matches/finished_panel.html", {"rows": rows}) if rows else None
