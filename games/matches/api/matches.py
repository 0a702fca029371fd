"""Results, one at a time and in lists."""

from typing import Any

from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from frontend.api import read
from frontend.paging import Cursor, page_of
from games.engine.game import Json
from games.matches.api import shapes
from games.matches.api.finding import load_matches, page_of_ids
from games.matches.lookup import find_match
from games.matches.replays import states_of, viewpoints
from games.ratings.models import RatingChange, Reason

_STATES_AT_A_TIME = 200


@extend_schema(
    operation_id="matches_list", parameters=[shapes.MatchFilter], responses=page_of(shapes.Match)
)
@api_view(["GET"])
def match_list(request: Request) -> Response:
    """The public matches, newest first."""
    return page_of_matches(request, read(shapes.MatchFilter, request.query_params))


@extend_schema(responses=shapes.Match)
@api_view(["GET"])
def match(request: Request, match_id: str) -> Response:
    """A match has its table's id. It is not found until it has been finalized."""
    return Response(_describe([find_match(match_id).pk])[0])


@gzip_page
@extend_schema(parameters=[shapes.StatesQuery], responses=page_of(shapes.State))
@api_view(["GET"])
def states(request: Request, match_id: str) -> Response:
    """The state after each move, as a seat saw it or with all cards open."""
    found = find_match(match_id, with_record=True)
    query = read(shapes.StatesQuery, request.query_params)
    if (viewpoint := viewpoints(found).get(query["seat"])) is None:
        raise ValidationError({"seat": [_("The table has no such seat.")]})
    last = len(found.record["moves"])
    first = min(query["from"], last + 1)
    results = states_of(found, viewpoint, first, _STATES_AT_A_TIME)
    rest = first + len(results)
    following = replace_query_param(request.build_absolute_uri(), "from", rest)
    return Response({"next": following if rest <= last else None, "results": results})


def page_of_matches(request: Request, query: dict[str, Any]) -> Response:
    cursor = Cursor()
    return cursor.get_paginated_response(_describe(page_of_ids(request, query, cursor)))


def _describe(ids: list[str]) -> list[Json]:
    played = RatingChange.objects.filter(match_id__in=ids, reason=Reason.PLAYED)
    changes: dict[tuple[str, int | None], Json] = {
        (match_id, user_id): {"before": before, "change": change}
        for match_id, user_id, before, change in played.values_list(
            "match_id", "user_id", "before", "change"
        )
    }
    described = []
    for found, players in load_matches(ids):
        places = [player.place for player in players]
        entries = [changes[found.pk, player.user_id] for player in players if found.rated]
        described.append(
            {
                "id": found.pk,
                "game": found.game,
                "started_at": found.started_at,
                "ended_at": found.ended_at,
                "players": [player.name for player in players],
                "kinds": [player.kind for player in players],
                "by_token": [player.by_token for player in players],
                "totals": [player.total for player in players],
                "places": None if None in places else places,
                "rated": found.rated,
                "ratings": entries or None,
                "voided": found.voided,
                "result": found.result,
            }
        )
    return described
