"""A player's page: ratings, figures, opponents and matches."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.blocking import blocked_by
from accounts.models import User
from accounts.names import find_account
from accounts.visits import visitor_of
from common.pages import error_page
from common.signals import collect
from frontend.catalogue import offered_games
from frontend.charts import line_chart
from games.engine import GAMES, Game
from games.matches import queries
from games.matches.models import Career, Player
from games.matches.signals import profile_panels_requested
from games.matches.views.bot_record import describe_record
from games.ratings.queries import rank_of, ratings_by_game

PAGE_SIZE = 12
CHARTED_MATCHES = 200

Context = dict[str, Any]


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    if (player := find_account(name)) is None:
        explanation = gettext("Check the spelling. The account may also have been deleted.")
        return error_page(request, 404, gettext("No player of that name"), explanation)
    careers = {career.game: career for career in player.careers.all()}
    games = [game for key, game in GAMES.items() if key in careers or key in offered_games()]
    most_played = max(games, key=lambda game: careers.get(game.key, Career()).matches)
    game = GAMES.get(request.GET.get("game", ""), most_played)
    standings = ratings_by_game(player.pk, GAMES)
    standing, career = standings[game.key], careers.get(game.key, Career())
    rated = player.ratings.filter(game=game.key, matches__gt=0).first()
    viewer_id = request.user.pk
    results = queries.results_of(player, viewer_id).filter(match__game=game.key)
    is_other = viewer_id not in (None, player.pk)
    context = {
        "player": player,
        "panels": collect(profile_panels_requested, request=request, player=player),
        "is_other": is_other,
        "is_blocked": viewer_id is not None and player.pk in blocked_by(viewer_id),
        "game": game,
        "tabs": [(one, standings[one.key]) for one in games],
        "standing": standing,
        "rank": rated and rank_of(rated),
        "career": career,
        "records": _records(player, [game.key]) if viewer_id == player.pk else [],
        "figures": shown_figures(game, career.figures),
        "rivalries": queries.rivalries(results),
        "against_you": queries.rivalries(results, against=viewer_id) if is_other else [],
        **_chart(player, game),
        **match_list(request, results),
    }
    return render(request, "matches/profile.html", context)


@require_safe
def own_matches(request: HttpRequest) -> HttpResponse:
    """List the visitor's matches of every game. A guest has this page too."""
    user = visitor_of(request)
    context = match_list(request, queries.results_of(user, user.pk)) if user else {}
    context["records"] = _records(user, GAMES) if user else []
    return render(request, "matches/own_matches.html", context)


def _records(user: User, games: Iterable[str]) -> list[Context]:
    return [record for key in games if (record := describe_record(user, key))["has_played"]]


def match_list(request: HttpRequest, results: QuerySet[Player]) -> Context:
    page = Paginator(queries.with_tables(results), PAGE_SIZE).get_page(request.GET.get("page"))
    changes = queries.rating_changes(result.match_id for result in page)
    rows = [
        {
            "result": result,
            "title": GAMES[result.match.game].title,
            "others": [one for one in result.match.players.all() if one.seat != result.seat],
            "change": changes.get((result.match_id, result.user_id)),
        }
        for result in page
    ]
    return {"page": page, "rows": rows}


def shown_figures(game: Game[Any], counts: dict[str, int]) -> list[Context]:
    return [
        {
            "label": gettext(figure.label),
            "count": counts.get(figure.key, 0),
            "out_of": counts.get(figure.out_of, 0) if figure.out_of else None,
        }
        for figure in game.figures
        if not figure.by_rank
    ]


def _chart(player: User, game: Game[Any]) -> Context:
    entries = player.rating_changes.filter(game=game.key).order_by("-id")[:CHARTED_MATCHES]
    if not (shown := list(entries)[::-1]):
        return {}
    ratings = [shown[0].before, *(entry.after for entry in shown)]
    return {
        "chart": line_chart(ratings),
        "chart_from": shown[0].made_at,
        "chart_to": shown[-1].made_at,
        "lowest": round(min(ratings)),
        "highest": round(max(ratings)),
    }
