"""The pages that need no data."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from frontend.catalogue import help_text, offered_games, value_label, values_label
from games.engine import GAMES, Game


@require_safe
def rules(request: HttpRequest, game_key: str) -> HttpResponse:
    if game_key not in GAMES:
        raise Http404
    return render(request, f"games/{game_key}/rules.html", rules_context(GAMES[game_key]))


def rules_context(game: Game[Any]) -> dict[str, Any]:
    options = [
        {
            "label": gettext(option.label),
            "help": help_text(option),
            "values": values_label(option),
            "default": value_label(option, option.default),
        }
        for option in game.options.values()
    ]
    return {"game": game, "options": options, "offered": game.key in offered_games()}
