"""The leaderboards' pages."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.signals import collect
from frontend.catalogue import offered_games
from games.engine import GAMES
from games.ratings.elo import PROVISIONAL_MATCHES
from games.ratings.models import Board
from games.ratings.queries import leaderboard, rank_of, with_ranks
from games.ratings.signals import opening_game_requested

PAGE_SIZE = 50


@require_safe
def leaderboard_page(request: HttpRequest, game_key: str | None = None) -> HttpResponse:
    game_key = game_key or collect(opening_game_requested, user_id=request.user.pk)[0]
    if game_key not in GAMES:
        raise Http404
    of_bots = request.GET.get("bots") == "1"
    listed = leaderboard(game_key, Board.BOTS if of_bots else Board.PEOPLE)
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    own = listed.filter(user_id=request.user.pk or 0).first()
    context = {
        "game": GAMES[game_key],
        "games": offered_games().values(),
        "of_bots": of_bots,
        "page": page,
        "rows": with_ranks(list(page)),
        "own": own,
        "own_rank": own and rank_of(own),
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "ratings/leaderboard.html", context)
