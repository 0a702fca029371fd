"""The page that replays a finished match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.names import translated_name
from accounts.visits import visitor_of
from frontend.previews import Preview
from games.engine import GAMES
from games.matches.models import FinishedMatch, Player
from games.matches.queries import find_visible_match, viewpoints
from games.tables.api.serializers import TableSerializer
from games.tables.terms import may_see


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
    players = list(match.players.select_related("user"))
    context = {
        "game": GAMES[match.game],
        "match": match,
        "players": players,
        "preview": _preview(match, players),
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


def _preview(match: FinishedMatch, players: list[Player]) -> Preview:
    """Name the players if a stranger may see them. Who won is left for the replay to tell."""
    title = gettext("Replay of %(title)s") % {"title": GAMES[match.game].title}
    line = gettext("See the match move by move.")
    if may_see(match.table, None):
        names = ", ".join(translated_name(player.name) for player in players)
        line = f"{names}. {line}"
    return Preview(title, line, match.game)
