"""The score pad's page. It needs no user. One who has clubs gets their members, to save to them."""

import re
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.models import NAME_LENGTH, User
from accounts.visits import visitor_of
from clubs.models import Result
from clubs.queries import describe_club, find_membership, members_of, memberships_of, names_of
from clubs.results import find_result
from common.pages import fresh_page
from frontend.catalogue import offered_games
from games.engine import GAMES, Game
from games.engine.game import Json
from games.engine.real_cards import ROUND_TYPES
from tournaments.models import Heat, Tournament
from tournaments.organising import require_visible
from tournaments.real_cards import find_own_heat, is_placed_by_rounds
from tournaments.running.changes import find_tournament
from tournaments.running.scoreboard import Scoreboard
from tournaments.views.context import names_at

_SCORING_OPTIONS = ("limit", "max_rounds", "first_to_limit_wins")


@fresh_page
def pad_page(request: HttpRequest) -> HttpResponse:
    user = visitor_of(request)
    context = _context(clubs=_clubs_of(user), asked=_asked_match(request.GET, user))
    return render(request, "clubs/pad.html", context)


def offline_pad(**_: Any) -> tuple[str, str, dict[str, Any]]:
    return reverse("pad"), "clubs/pad.html", _context(clubs=None, asked=None)


@fresh_page
@ensure_csrf_cookie
def pad_clubs(request: HttpRequest) -> HttpResponse:
    """Give the offline copy what it needs to save a match, once the network is back."""
    return JsonResponse({"clubs": _clubs_of(visitor_of(request))})


def _context(**given: Any) -> dict[str, Any]:
    games = [_describe(game) for key, game in offered_games().items() if key in ROUND_TYPES]
    return {
        "games": games,
        "name_length": NAME_LENGTH,
        "site_time_zone": settings.SITE_TIME_ZONE.key,
        "given": given,
    }


def _clubs_of(user: User | None) -> list[Json]:
    return [describe_club(member.club) for member in memberships_of(user)] if user else []


def _asked_match(query: Mapping[str, Any], user: User | None) -> Json | None:
    """The match that the address names: a club's result, or a tournament's table."""
    if re.fullmatch("[0-9]{1,18}", query.get("result", "")):
        member = find_membership(query.get("club", ""), user)
        return _of_result(find_result(member, int(query["result"])))
    if user and "tournament" in query:
        require_visible(query["tournament"], user)
        tournament = find_tournament(query["tournament"])
        return _of_heat(tournament, find_own_heat(tournament, user, query.get("table", "")))
    return None


def _of_result(result: Result) -> Json:
    names, club = names_of(members_of(result.club)), result.club
    by_seat = dict(result.scores.values_list("seat", "member"))
    members = [by_seat.get(seat) for seat in range(result.seats)]
    shown = [names[one] if one else gettext("Visitor") for one in members]
    route = f"/api/v1/clubs/{club.id}/results/"
    saved_to = {
        "name": club.name,
        "url": club.get_absolute_url(),
        "route": route,
        "members": members,
    }
    match = _as_match(result.game, shown, result.options, result.rounds)
    return match | {
        "key": result.key,
        "savedTo": saved_to,
        "versions": [result.version],
        "playedOn": result.played_on,
    }


def _of_heat(tournament: Tournament, heat: Heat) -> Json:
    route = f"/api/v1/tournaments/{tournament.id}/tables/{heat.key}/result/"
    saved_to = {"name": tournament.name, "url": tournament.get_absolute_url(), "route": route}
    names = names_at(Scoreboard(tournament), heat)
    match = _as_match(tournament.game, names, tournament.options, heat.rounds or [])
    if not is_placed_by_rounds(tournament, heat):
        match["savedRounds"] = ""
    return match | {"key": route, "savedTo": saved_to, "versions": [heat.version]}


def _as_match(game_key: str, names: list[str], options: Json, rounds: list[Json]) -> Json:
    """A match as the pad keeps it."""
    return {
        "game": game_key,
        "title": GAMES[game_key].title,
        "names": names,
        "options": GAMES[game_key].make_setup(len(names), options).options,
        "rounds": [
            {"counts": one.get("sums") or one["cards_left"], "caller": one.get("caller")}
            for one in rounds
        ],
    }


def _describe(game: Game[Any]) -> dict[str, Any]:
    options = {name: game.options[name] for name in _SCORING_OPTIONS if name in game.options}
    return {"key": game.key, "title": game.title, "seats": game.seats, "options": options}
