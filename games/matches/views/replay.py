"""The page that replays a finished match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visits import visitor_of
from games.engine import GAMES
from games.matches.queries import find_visible_match, viewpoints
from games.tables.api.serializers import TableSerializer


@require_safe
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_visible_match(match_id, visitor_of(request), with_record=True)
    moves = match.record["moves"]
    viewpoint = viewpoints(match).get(request.GET.get("seat", ""), "open")
    asked = request.GET.get("move", "")
    wanted = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 10 else 1
    table = TableSerializer.write(match.table)
    table.update(you=None, spectators=0, rematch=None)
    seated = {"present": True, "stand_in": False, "resigned": False}
    table["seats"] = [seat | seated for seat in table["seats"]]
    context = {
        "game": GAMES[match.game],
        "match": match,
        "players": match.players.select_related("user"),
        "viewpoint": viewpoint,
        "replay": {
            # At `relaxed`, a board waits for taps that a viewer has no reason to give.
            "table": table | {"pace": "normal"},
            "states": f"/api/v1/matches/{match.pk}/states/?seat={viewpoint}",
            "deals": [seq for seq, move in enumerate(moves, 1) if move["type"] == "deal"],
            "wanted": min(wanted, len(moves)),
            "last": len(moves),
        },
    }
    return render(request, "matches/replay.html", context)
