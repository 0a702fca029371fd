"""A person's record against the bots, at a match's result and on their own pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.visits import visitor_of
from common.pages import fresh_page
from frontend.catalogue import offered_games
from games.engine import GAMES
from games.matches.bot_record import bot_records, level_to_try
from games.matches.queries import find_visible_match
from games.tables.views.forms import LEVEL_NAMES


@fresh_page
def aftermath(request: HttpRequest, match_id: str) -> HttpResponse:
    """Render what the table's result adds for one who has just played the match."""
    match = find_visible_match(match_id, user := visitor_of(request))
    players = list(match.players.all())
    own = next((one for one in players if user and one.user_id == user.pk), None)
    if not (user and own and own.place) or match.table.preset:
        return HttpResponse(status=204)
    levels = {one.bot for one in players if one != own}
    record = describe_record(user, match.game)
    latest = [one for one in record["levels"] if {one["level"]} == levels]
    context = {"match": match, "record": record if latest else None, "latest": latest}
    return render(request, "matches/aftermath.html", context)


def describe_record(user: User, game: str) -> dict[str, Any]:
    records = bot_records(user, game)
    level = level_to_try(records) if game in offered_games() else None
    return {
        "game": GAMES[game],
        "levels": [one._asdict() | {"name": LEVEL_NAMES[one.level]} for one in records],
        "has_played": any(one.matches for one in records),
        "to_try": level and {"level": level, "name": LEVEL_NAMES[level]},
    }
