"""The REST routes of leaderboards."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.paging import Pagination, page_serializer
from frontend.catalogue import known_game
from games.ratings import leaderboards
from games.ratings.api.serializers import BoardQuery, RankedSerializer
from games.ratings.models import Board


@extend_schema(parameters=[BoardQuery], responses=page_serializer(RankedSerializer))
@api_view(["GET"])
def leaderboard(request: Request, game: str) -> Response:
    """Everyone with a rated match of the game, best first."""
    board = Board.BOTS if BoardQuery.read(request.query_params)["bots"] else Board.PEOPLE
    cursor = Pagination(*leaderboards.ORDER)
    page = cursor.paginate_queryset(leaderboards.leaderboard(known_game(game), board), request)
    ranked = leaderboards.with_ranks(page)
    return cursor.answer(RankedSerializer, [{"rank": rank, "row": row} for rank, row in ranked])


urlpatterns = [path("leaderboards/<str:game>/", leaderboard)]
