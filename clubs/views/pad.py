"""The score pad's page. It needs no user. One who has clubs gets their members, to save to them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from accounts.models import NAME_LENGTH
from accounts.visits import visitor_of
from clubs.models import Result
from clubs.queries import describe_club, find_membership, members_of, memberships_of, names_of
from clubs.results import find_result
from common.pages import fresh_page
from frontend.catalogue import offered_games
from games.engine import GAMES, Game
from games.engine.real_cards import ROUND_TYPES

_SCORING_OPTIONS = ("limit", "max_rounds", "first_to_limit_wins")


@fresh_page
def pad_page(request: HttpRequest) -> HttpResponse:
    user = visitor_of(request)
    games = [_describe(game) for key, game in offered_games().items() if key in ROUND_TYPES]
    clubs = [describe_club(member.club) for member in memberships_of(user)] if user else []
    given = {"clubs": clubs, "correcting": None}
    if (result_id := request.GET.get("result", "")).isascii() and result_id.isdigit():
        member = find_membership(request.GET.get("club", ""), user)
        given["correcting"] = _as_match(find_result(member, int(result_id[:18])))
    context = {"games": games, "name_length": NAME_LENGTH, "given": given}
    return render(request, "clubs/pad.html", context)


def _as_match(result: Result) -> Any:
    """A stored result, as the pad keeps a match."""
    names = names_of(members_of(result.club))
    by_seat = dict(result.scores.values_list("seat", "member"))
    members = [by_seat.get(seat) for seat in range(result.seats)]
    game = GAMES[result.game]
    return {
        "key": result.key,
        "game": game.key,
        "title": game.title,
        "names": [names[one] if one else gettext("Visitor") for one in members],
        "options": game.make_setup(result.seats, result.options).options,
        "rounds": [
            {"counts": one.get("sums") or one["cards_left"], "caller": one.get("caller")}
            for one in result.rounds
        ],
        "savedTo": {"id": result.club.id, "name": result.club.name, "members": members},
    }


def _describe(game: Game[Any]) -> dict[str, Any]:
    options = {name: game.options[name] for name in _SCORING_OPTIONS if name in game.options}
    return {"key": game.key, "title": game.title, "seats": game.seats, "options": options}
