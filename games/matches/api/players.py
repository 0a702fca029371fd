"""A player's ratings and results. The answers are the same whoever asks."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import validated
from common.paging import Pagination, page_serializer
from games.engine import GAMES
from games.matches import queries
from games.matches.api import serializers
from games.matches.api.matches import page_of_matches
from games.matches.api.queries import find_player
from games.matches.models import FinishedMatch
from games.ratings.api.serializers import describe_standing
from games.ratings.queries import ratings_by_game

_OPPONENTS = 50


@extend_schema(responses=serializers.Player)
@api_view(["GET"])
def player(request: Request, name: str) -> Response:
    """An account, and its rating in each game."""
    user = find_player(name)
    standings = ratings_by_game(user.pk, GAMES)
    ratings = {game: describe_standing(standing) for game, standing in standings.items()}
    return Response({"username": user.username, "bot": user.is_bot, "ratings": ratings})


@extend_schema(parameters=[serializers.HistoryFilter], responses=page_serializer(serializers.Match))
@api_view(["GET"])
def matches(request: Request, name: str) -> Response:
    """The player's public matches, newest first."""
    query = validated(serializers.HistoryFilter, request.query_params)
    return page_of_matches(request, query | {"player": name})


@extend_schema(
    parameters=[serializers.GameFilter], responses=page_serializer(serializers.LedgerEntry)
)
@api_view(["GET"])
def rating_history(request: Request, name: str) -> Response:
    """Every change of the player's ratings, newest first."""
    entries, cursor = find_player(name).rating_changes.all(), Pagination("-id")
    if game := validated(serializers.GameFilter, request.query_params).get("game"):
        entries = entries.filter(game=game)
    page = cursor.paginate_queryset(entries, request)
    listed = FinishedMatch.objects.filter(pk__in=[one.match_id for one in page], private=False)
    public = set(listed.values_list("pk", flat=True))
    return cursor.get_paginated_response(
        [
            {
                "game": entry.game,
                "match": entry.match_id if entry.match_id in public else None,
                "reason": entry.reason,
                "before": entry.before,
                "change": entry.change,
                "rating": entry.after,
                "at": entry.made_at,
            }
            for entry in page
        ]
    )


@extend_schema(
    parameters=[serializers.OpponentFilter], responses=page_serializer(serializers.Rivalry)
)
@api_view(["GET"])
def head_to_head(request: Request, name: str) -> Response:
    """How often the player finished ahead of, level with and behind an opponent.

    With `opponent`, over all their public matches. Without, the 50 opponents met most often in
    the player's latest 500.
    """
    query = validated(serializers.OpponentFilter, request.query_params)
    results = queries.results_of(find_player(name), None)
    if "game" in query:
        results = results.filter(match__game=query["game"])
    against = find_player(query["opponent"]).pk if "opponent" in query else None
    rivalries = queries.rivalries(results, against=against, most=_OPPONENTS)
    rows = [rivalry._asdict() | {"opponent": rivalry.opponent.name} for rivalry in rivalries]
    return Response({"next": None, "results": rows})
