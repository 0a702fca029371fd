"""The page that replays a finished match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.names import translated_name
from accounts.visits import visitor_of
from common.signals import collect
from frontend.previews import Preview
from games.engine import GAMES
from games.engine.game import Json
from games.matches.models import FinishedMatch, Player
from games.matches.queries import find_visible_match, viewpoints
from games.matches.signals import replay_marks_requested
from games.tables.api.serializers import TableSerializer
from games.tables.terms import may_see


@require_safe
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_visible_match(match_id, visitor_of(request), with_record=True)
    moves = match.record["moves"]
    viewpoint = viewpoints(match).get(request.GET.get("seat", ""), "open")
    asked = request.GET.get("move", "")
    wanted = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 10 else 1
    players = list(match.players.select_related("user"))
    own = (one.seat for one in players if one.user_id and one.user_id == request.user.pk)
    marked = next(own, None) if viewpoint == "open" else viewpoint
    marks = [] if marked is None else collect(replay_marks_requested, match=match, seat=marked)
    context = {
        "game": GAMES[match.game],
        "match": match,
        "players": players,
        "preview": _preview(match, players),
        "viewpoint": viewpoint,
        "marked": marked,
        "replay": {
            "table": table_for_viewing(match),
            "marks": marks[0] if marks else [],
            "states": f"/api/v1/matches/{match.pk}/states/?seat={viewpoint}",
            "deals": [seq for seq, move in enumerate(moves, 1) if move["type"] == "deal"],
            "wanted": min(wanted, len(moves)),
            "last": len(moves),
        },
    }
    return render(request, "matches/replay.html", context)


def table_for_viewing(match: FinishedMatch) -> Json:
    """The `table` message for a board that shows a finished match."""
    table = TableSerializer.write(match.table)
    seated = {"present": True, "stand_in": False, "resigned": False}
    seats = [seat | seated for seat in table["seats"]]
    # At `relaxed`, a board waits for taps that a viewer has no reason to give.
    return table | {"you": None, "spectators": 0, "rematch": None, "pace": "normal", "seats": seats}


def _preview(match: FinishedMatch, players: list[Player]) -> Preview:
    """Name the players if a stranger may see them. Who won is left for the replay to tell."""
    title = gettext("Replay of %(title)s") % {"title": GAMES[match.game].title}
    line = gettext("See the match move by move.")
    if may_see(match.table, None):
        names = ", ".join(translated_name(player.name) for player in players)
        line = f"{names}. {line}"
    return Preview(title, line, match.game)
