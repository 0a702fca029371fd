"""The REST route of a review."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.visits import visitor_of
from common.api import route
from common.rate_limits import caller_key
from games.engine.game import Json
from games.matches.queries import find_visible_match
from games.reviews.api.serializers import ReviewProgressSerializer, ReviewQuery, ReviewSerializer
from games.reviews.reviewing import ask_for_review


@route(
    "GET",
    ReviewSerializer,
    ReviewQuery,
    responses={200: ReviewSerializer, 202: ReviewProgressSerializer},
)
def review(request: Request, query: Json, match_id: str) -> Json | Response:
    """The coach's review of a seat. It answers 202 while it works: ask again in a second."""
    match = find_visible_match(match_id, visitor_of(request))
    found = ask_for_review(match, query["seat"], caller_key(request))
    if found.result is None:
        return Response(ReviewProgressSerializer.write(found), 202, headers={"Retry-After": "1"})
    result: Json = found.result
    return result


urlpatterns = [path("matches/<str:match_id>/review/", review)]
