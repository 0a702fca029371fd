"""The score pad's page. It needs no user, and the server hears nothing of what is entered."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import NAME_LENGTH
from frontend.catalogue import offered_games
from games.engine import Game
from games.engine.real_cards import ROUND_TYPES

_SCORING_OPTIONS = ("limit", "max_rounds", "first_to_limit_wins")


@require_safe
def pad_page(request: HttpRequest) -> HttpResponse:
    games = [_describe(game) for key, game in offered_games().items() if key in ROUND_TYPES]
    return render(request, "clubs/pad.html", {"games": games, "name_length": NAME_LENGTH})


def _describe(game: Game[Any]) -> dict[str, Any]:
    options = {name: game.options[name] for name in _SCORING_OPTIONS if name in game.options}
    return {"key": game.key, "title": game.title, "seats": game.seats, "options": options}
