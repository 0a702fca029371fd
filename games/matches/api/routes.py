"""The REST routes of finished matches, their players and their sums."""

from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from accounts.visits import visitor_of
from common.api import route
from common.links import public_url
from common.paging import Pagination, page_serializer
from common.rate_limits import caller_key, check_rate_limit
from frontend.catalogue import known_game
from games.engine import GAMES
from games.engine.game import Json
from games.matches import queries
from games.matches.api import flat_files, loading, records, serializers
from games.matches.api.states import states_of
from games.matches.models import FinishedMatch
from games.matches.queries import viewpoints
from games.matches.statistics import read_statistics
from games.ratings.queries import ratings_by_game

_STATES_AT_A_TIME = 200
_OPPONENTS = 50
_MatchPage = page_serializer(serializers.MatchSerializer)


@route("GET", _MatchPage, serializers.MatchFilter, operation_id="matches_list")
def match_list(request: Request, query: Json) -> Json:
    """The public matches, newest first."""
    return _page_of_matches(request, query)


@route("GET", serializers.MatchSerializer)
def match(request: Request, match_id: str) -> loading.LoadedMatch:
    """A match has its table's id. It is not found until it has been finalized."""
    return loading.load_match(match_id, visitor_of(request))


@gzip_page
@route("GET", page_serializer(serializers.StateSerializer), serializers.StatesQuery)
def states(request: Request, query: Json, match_id: str) -> Json:
    """The state after each move, as a seat saw it or with all cards open."""
    check_rate_limit("states", caller_key(request))
    found = queries.find_visible_match(match_id, visitor_of(request), with_record=True)
    if (viewpoint := viewpoints(found).get(query["seat"])) is None:
        raise ValidationError({"seat": [_("The table has no such seat.")]})
    last = len(found.record["moves"])
    first = min(query["from"], last + 1)
    results = states_of(found, viewpoint, first, _STATES_AT_A_TIME)
    rest = first + len(results)
    following = replace_query_param(public_url(request, request.get_full_path()), "from", rest)
    return {"next": following if rest <= last else None, "results": results}


@route("GET", serializers.PlayerSerializer)
def player(request: Request, name: str) -> Json:
    """An account, and its rating in each game."""
    user = loading.find_player(name)
    return {"username": user.name, "bot": user.is_bot, "ratings": ratings_by_game(user.pk, GAMES)}


@route("GET", _MatchPage, serializers.HistoryFilter)
def player_matches(request: Request, query: Json, name: str) -> Json:
    """The player's public matches, newest first."""
    return _page_of_matches(request, query | {"player": name})


@route("GET", page_serializer(serializers.LedgerEntrySerializer), serializers.GameFilter)
def rating_history(request: Request, query: Json, name: str) -> Json:
    """Every change of the player's ratings, newest first."""
    entries, pages = loading.find_player(name).rating_changes.all(), Pagination("-id")
    if "game" in query:
        entries = entries.filter(game=query["game"])
    page = pages.paginate_queryset(entries, request)
    listed = FinishedMatch.objects.filter(pk__in=[one.match_id for one in page], private=False)
    public = set(listed.values_list("pk", flat=True))
    for entry in page:
        entry.match_id = entry.match_id if entry.match_id in public else ""
    return pages.with_next(page)


@route("GET", page_serializer(serializers.RivalrySerializer), serializers.OpponentFilter)
def head_to_head(request: Request, query: Json, name: str) -> Json:
    """How often the player finished ahead of, level with and behind an opponent.

    With `opponent`, over all their public matches. Without, the 50 opponents met most often in
    the player's latest 500.
    """
    results = queries.results_of(loading.find_player(name), None)
    if "game" in query:
        results = results.filter(match__game=query["game"])
    against = loading.find_player(query["opponent"]).pk if "opponent" in query else None
    return {"next": None, "results": queries.rivalries(results, against=against, most=_OPPONENTS)}


@route("GET", serializers.GameStatisticsSerializer)
def stats(request: Request, game: str) -> Json:
    """Sums over the game's public matches, less those that were called off or voided."""
    people, bots = (read_statistics(known_game(game), with_bots=flag) for flag in (False, True))
    return {"game": game, **people, "with_bots": bots}


def _page_of_matches(request: Request, query: Json) -> Json:
    pages = Pagination()
    return pages.with_next(loading.load_matches(loading.page_of_ids(request, query, pages)))


urlpatterns = [
    path("matches/", match_list),
    path("matches/<str:match_id>/", match),
    path("matches/<str:match_id>/states/", states),
    path("matches/<str:match_id>/record/", records.record),
    path("records/", records.record_lines),
    path("results.csv", flat_files.results),
    path("rounds.csv", flat_files.rounds),
    # The operator can make a name with a slash in it.
    path("players/<path:name>/matches/", player_matches),
    path("players/<path:name>/rating-history/", rating_history),
    path("players/<path:name>/head-to-head/", head_to_head),
    path("players/<path:name>/", player),
    path("stats/<str:game>/", stats),
]
