"""The pages that need no data."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from frontend.catalogue import help_text, offered_games, value_label, values_label
from games.engine import GAMES


@require_safe
def rules(request: HttpRequest, game_key: str) -> HttpResponse:
    if game_key not in GAMES:
        raise Http404
    game = GAMES[game_key]
    options = [
        {
            "label": gettext(option.label),
            "help": help_text(option),
            "values": values_label(option),
            "default": value_label(option, option.default),
        }
        for option in game.options.values()
    ]
    context = {"game": game, "options": options, "offered": game_key in offered_games()}
    return render(request, f"games/{game.key}/rules.html", context)
