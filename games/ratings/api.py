"""The REST routes of players and leaderboards."""

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.names import find_account
from frontend.paging import Cursor
from games.engine import GAMES
from games.engine.game import Json
from games.ratings import leaderboards
from games.ratings.lookup import Standing, ratings_by_game


@api_view(["GET"])
def player(request: Request, name: str) -> Response:
    if (user := find_account(name)) is None:
        raise NotFound(_("There is no player of that name."))
    standings = ratings_by_game(user.pk, GAMES)
    ratings = {game: _written(standing) for game, standing in standings.items()}
    return Response({"username": user.username, "ratings": ratings})


@api_view(["GET"])
def leaderboard(request: Request, game: str) -> Response:
    if game not in GAMES:
        raise NotFound(_("There is no such game."))
    cursor = Cursor(*leaderboards.ORDER)
    page = cursor.paginate_queryset(leaderboards.leaderboard(game), request)
    return cursor.get_paginated_response(
        [
            {"rank": rank, "username": row.user.username, **_written(row.standing)}
            for rank, row in leaderboards.with_ranks(game, page)
        ]
    )


def _written(standing: Standing) -> Json:
    return standing._asdict() | {"provisional": standing.provisional}


urlpatterns = [path("players/<path:name>/", player), path("leaderboards/<game>/", leaderboard)]
