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

from common.paging import Pagination, page_serializer
from games.matches.api import serializers
from games.matches.api.queries import load_match, load_matches, page_of_ids
from games.matches.queries import find_match
from games.matches.replays import states_of, viewpoints

_STATES_AT_A_TIME = 200


@extend_schema(
    operation_id="matches_list",
    parameters=[serializers.MatchFilter],
    responses=page_serializer(serializers.MatchSerializer),
)
@api_view(["GET"])
def match_list(request: Request) -> Response:
    """The public matches, newest first."""
    return page_of_matches(request, serializers.MatchFilter.read(request.query_params))


@extend_schema(responses=serializers.MatchSerializer)
@api_view(["GET"])
def match(request: Request, match_id: str) -> Response:
    """A match has its table's id. It is not found until it has been finalized."""
    return Response(serializers.MatchSerializer.write(load_match(match_id)))


@gzip_page
@extend_schema(
    parameters=[serializers.StatesQuery], responses=page_serializer(serializers.StateSerializer)
)
@api_view(["GET"])
def states(request: Request, match_id: str) -> Response:
    """The state after each move, as a seat saw it or with all cards open."""
    found = find_match(match_id, with_record=True)
    query = serializers.StatesQuery.read(request.query_params)
    if (viewpoint := viewpoints(found).get(query["seat"])) is None:
        raise ValidationError({"seat": [_("The table has no such seat.")]})
    last = len(found.record["moves"])
    first = min(query["from"], last + 1)
    results = states_of(found, viewpoint, first, _STATES_AT_A_TIME)
    rest = first + len(results)
    following = replace_query_param(request.build_absolute_uri(), "from", rest)
    page = {"next": following if rest <= last else None, "results": results}
    return Response(page_serializer(serializers.StateSerializer).write(page))


def page_of_matches(request: Request, query: dict[str, Any]) -> Response:
    cursor = Pagination()
    loaded = load_matches(page_of_ids(request, query, cursor))
    return cursor.answer(serializers.MatchSerializer, loaded)
