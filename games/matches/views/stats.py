"""The page that draws a game's statistics."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from frontend.catalogue import offered_games
from frontend.charts import line_chart
from games.engine import GAMES
from games.matches.queries import opening_game
from games.matches.statistics import read_statistics
from games.matches.views.profile import shown_figures

CHARTED_DAYS = 60


@require_safe
def stats_page(request: HttpRequest, game_key: str | None = None) -> HttpResponse:
    if (game := GAMES.get(game_key or opening_game(request.user.pk))) is None:
        raise Http404
    people, bots = (read_statistics(game.key, with_bots=flag) for flag in (False, True))
    # With nothing asked, the page shows what there is.
    with_bots = {"1": True, "0": False}.get(request.GET.get("bots", ""), not people["matches"])
    stats = bots if with_bots else people
    days = [timezone.now().date() - timedelta(days=ago) for ago in range(CHARTED_DAYS)][::-1]
    played = {row["day"]: row["matches"] for row in stats["days"]}
    context = {
        "game": game,
        "games": offered_games().values(),
        "with_bots": with_bots,
        "counts": {"people": people["matches"], "bots": bots["matches"]},
        "stats": stats,
        "minutes": (stats["mean_length"]["seconds"] or 0) / 60,
        "days": days,
        "charted": sum(played.get(day, 0) for day in days),
        "chart": line_chart([played.get(day, 0) for day in days], from_zero=True),
        "figures": shown_figures(game, stats["figures"]),
        "sizes": [size for size in stats["table_sizes"] if size["matches"]],
        "by_rank": [
            {"label": gettext(figure.label), "counts": counts, "most": max(counts.values())}
            for figure in game.figures
            if figure.by_rank and (counts := stats["figures"][figure.key])
        ],
    }
    return render(request, "matches/stats.html", context)
