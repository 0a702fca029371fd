"""The REST routes of challenges and the daily deal."""

from django.urls import path
from rest_framework.request import Request

from accounts.authentication import caller
from accounts.visits import visitor_of
from common.api import route
from frontend.catalogue import known_game
from games.challenges.api import serializers
from games.challenges.api.serializers import ChallengeSerializer
from games.challenges.making import create_challenge, daily_challenge, find_challenge
from games.challenges.models import Challenge
from games.challenges.playing import count_ended_deal, play_challenge
from games.engine.game import Json


@route("POST", ChallengeSerializer, serializers.NewChallengeSerializer, status=201)
def challenges(request: Request, wanted: Json) -> Challenge:
    """Make a challenge, which whoever has its id can play for a week."""
    return create_challenge(caller(request), wanted["game"])


@route("GET", ChallengeSerializer)
def challenge(request: Request, challenge_id: str) -> Challenge:
    """A challenge, and those who have played all its deals, best first."""
    count_ended_deal(found := find_challenge(challenge_id), visitor_of(request))
    return found


@route("GET", ChallengeSerializer)
def daily(request: Request, game: str) -> Challenge:
    """Today's challenge in a game, by the site's time zone."""
    count_ended_deal(found := daily_challenge(known_game(game)), visitor_of(request))
    return found


@route("POST", serializers.DealSerializer)
def play(request: Request, challenge_id: str) -> Json:
    """The table of your unfinished deal, or else of your next. 409 when all are played."""
    return {"table": play_challenge(challenge_id, caller(request))}


urlpatterns = [
    path("challenges/", challenges),
    path("challenges/<str:challenge_id>/", challenge),
    path("challenges/<str:challenge_id>/play/", play),
    path("daily/<str:game>/", daily),
]
