"""The REST routes of challenges and the daily deal."""

from django.urls import path
from rest_framework.request import Request

from accounts.authentication import caller
from accounts.visits import visitor_of
from common.api import route
from common.paging import Pagination
from frontend.catalogue import known_game
from games.challenges.api import serializers
from games.challenges.api.serializers import ChallengeSerializer
from games.challenges.making import create_challenge, daily_challenge, find_challenge
from games.challenges.models import Challenge
from games.challenges.playing import count_ended_deal, play_challenge
from games.challenges.results import BEST_FIRST, Field, best_attempts
from games.engine.game import Json


@route("POST", ChallengeSerializer, serializers.NewChallengeSerializer, status=201)
def challenges(request: Request, wanted: Json) -> Json:
    """Make a challenge, which whoever has its id can play for a week."""
    made = create_challenge(caller(request), wanted["game"])
    return {"challenge": made, "players": 0, "results": [], "next": None}


@route("GET", ChallengeSerializer, parameters=[serializers.ResultsQuery])
def challenge(request: Request, challenge_id: str) -> Json:
    """A challenge, and those who have played all its deals, best first."""
    return _with_results(request, find_challenge(challenge_id))


@route("GET", ChallengeSerializer, parameters=[serializers.ResultsQuery])
def daily(request: Request, game: str) -> Json:
    """Today's challenge in a game, by the site's time zone."""
    return _with_results(request, daily_challenge(known_game(game)))


@route("POST", serializers.DealSerializer)
def play(request: Request, challenge_id: str) -> Json:
    """The table of your unfinished deal, or else of your next. 409 when all are played."""
    return {"table": play_challenge(challenge_id, caller(request))}


class _ResultPages(Pagination):
    page_size = max_page_size = serializers.RESULTS_A_PAGE


def _with_results(request: Request, challenge: Challenge) -> Json:
    count_ended_deal(challenge, visitor_of(request))
    pages = _ResultPages(*BEST_FIRST)
    best = pages.paginate_queryset(best_attempts().filter(challenge=challenge), request)
    return {"challenge": challenge, "players": Field(challenge).players, **pages.with_next(best)}


urlpatterns = [
    path("challenges/", challenges),
    path("challenges/<str:challenge_id>/", challenge),
    path("challenges/<str:challenge_id>/play/", play),
    path("daily/<str:game>/", daily),
]
