"""A finished match, move by move: as a seat saw it, or with all cards open."""

from itertools import islice
from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.pages import refusals_as_pages
from games.engine import GAMES, Match
from games.engine.game import Json
from games.engine.records import read_record
from games.matches.lookup import find_match
from games.matches.models import FinishedMatch
from games.tables.api.serializers import describe_table

Viewpoint = int | Literal["open"]


def viewpoints(match: FinishedMatch) -> dict[str, Viewpoint]:
    """By the name that an address gives them."""
    return {"open": "open", **{str(seat): seat for seat in range(match.record["seats"])}}


def states_of(match: FinishedMatch, viewpoint: Viewpoint, first: int, count: int) -> list[Json]:
    positions = islice(read_record(match.record).positions(), first, first + count)
    return [_state(position, viewpoint) for position in positions]


def _state(match: Match, viewpoint: Viewpoint) -> Json:
    state = match.state(0 if viewpoint == "open" else viewpoint)
    if viewpoint == "open":
        state |= {"view": state["view"] | match.reveal(), "open": True}
    return state | {"legal": [], "by": None, "clock_seconds": None}


@require_safe
@refusals_as_pages
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id, with_record=True)
    moves = match.record["moves"]
    viewpoint = viewpoints(match).get(request.GET.get("seat", ""), "open")
    asked = request.GET.get("move", "")
    wanted = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 10 else 1
    table = describe_table(match.table)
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
