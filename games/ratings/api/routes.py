"""The REST routes of leaderboards."""

from django.urls import path
from rest_framework.request import Request

from common.api import route
from common.paging import Pagination, page_serializer
from frontend.catalogue import known_game
from games.engine.game import Json
from games.ratings import queries
from games.ratings.api.serializers import BoardQuery, RankedSerializer
from games.ratings.models import Board


@route("GET", page_serializer(RankedSerializer), BoardQuery)
def leaderboard(request: Request, query: Json, game: str) -> Json:
    """Everyone with a rated match of the game, best first."""
    rows = queries.leaderboard(known_game(game), Board.BOTS if query["bots"] else Board.PEOPLE)
    pages = Pagination(*queries.ORDER)
    ranked = queries.with_ranks(pages.paginate_queryset(rows, request))
    return pages.with_next({"rank": rank, "row": row} for rank, row in ranked)


urlpatterns = [path("leaderboards/<str:game>/", leaderboard)]
