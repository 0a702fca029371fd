"""A player's ratings and results. The answers are the same whoever asks."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.paging import Pagination, page_serializer
from games.engine import GAMES
from games.matches import queries
from games.matches.api import serializers
from games.matches.api.matches import page_of_matches
from games.matches.api.queries import find_player
from games.matches.models import FinishedMatch
from games.ratings.queries import ratings_by_game

_OPPONENTS = 50


@extend_schema(responses=serializers.PlayerSerializer)
@api_view(["GET"])
def player(request: Request, name: str) -> Response:
    """An account, and its rating in each game."""
    user = find_player(name)
    player = {
        "username": user.username,
        "bot": user.is_bot,
        "ratings": ratings_by_game(user.pk, GAMES),
    }
    return Response(serializers.PlayerSerializer.write(player))


@extend_schema(
    parameters=[serializers.HistoryFilter], responses=page_serializer(serializers.MatchSerializer)
)
@api_view(["GET"])
def matches(request: Request, name: str) -> Response:
    """The player's public matches, newest first."""
    query = serializers.HistoryFilter.read(request.query_params)
    return page_of_matches(request, query | {"player": name})


@extend_schema(
    parameters=[serializers.GameFilter],
    responses=page_serializer(serializers.LedgerEntrySerializer),
)
@api_view(["GET"])
def rating_history(request: Request, name: str) -> Response:
    """Every change of the player's ratings, newest first."""
    entries, cursor = find_player(name).rating_changes.all(), Pagination("-id")
    if game := serializers.GameFilter.read(request.query_params).get("game"):
        entries = entries.filter(game=game)
    page = cursor.paginate_queryset(entries, request)
    listed = FinishedMatch.objects.filter(pk__in=[one.match_id for one in page], private=False)
    public = set(listed.values_list("pk", flat=True))
    for entry in page:
        entry.match_id = entry.match_id if entry.match_id in public else ""
    return cursor.answer(serializers.LedgerEntrySerializer, page)


@extend_schema(
    parameters=[serializers.OpponentFilter],
    responses=page_serializer(serializers.RivalrySerializer),
)
@api_view(["GET"])
def head_to_head(request: Request, name: str) -> Response:
    """How often the player finished ahead of, level with and behind an opponent.

    With `opponent`, over all their public matches. Without, the 50 opponents met most often in
    the player's latest 500.
    """
    query = serializers.OpponentFilter.read(request.query_params)
    results = queries.results_of(find_player(name), None)
    if "game" in query:
        results = results.filter(match__game=query["game"])
    against = find_player(query["opponent"]).pk if "opponent" in query else None
    rivalries = queries.rivalries(results, against=against, most=_OPPONENTS)
    page = {"next": None, "results": rivalries}
    return Response(page_serializer(serializers.RivalrySerializer).write(page))
