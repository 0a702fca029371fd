"""A game's statistics."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.catalogue import known_game
from games.matches.api import serializers
from games.matches.statistics import read_statistics


@extend_schema(responses=serializers.GameStatisticsSerializer)
@api_view(["GET"])
def stats(request: Request, game: str) -> Response:
    """Sums over the game's public matches, less those that were called off or voided."""
    people, bots = (read_statistics(known_game(game), with_bots=flag) for flag in (False, True))
    return Response(
        serializers.GameStatisticsSerializer.write({"game": game, **people, "with_bots": bots})
    )
