"""The REST routes of finished matches."""

from typing import Any

from django.urls import path
from django.views.decorators.gzip import gzip_page
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.matches.history import rating_changes
from games.matches.lookup import find_match
from games.matches.replays import states_of, viewpoints

_STATES_AT_A_TIME = 200
_RECORD_HEAD = ("format", "game", "rules_version", "seats", "options", "first_seat")


@api_view(["GET"])
def match(request: Request, match_id: str) -> Response:
    found = find_match(match_id)
    players = list(found.players.select_related("user"))
    places = [player.place for player in players]
    changes = rating_changes([found.pk])
    entries = [changes[found.pk, player.user_id] for player in players] if changes else []
    return Response(
        {
            "id": found.pk,
            "game": found.game,
            "players": [player.name for player in players],
            "totals": [player.total for player in players],
            "places": None if None in places else places,
            "rated": found.rated,
            "ratings": [{"before": one.before, "change": one.change} for one in entries] or None,
            "result": found.result,
        }
    )


@gzip_page
@api_view(["GET"])
def record(request: Request, match_id: str) -> Response:
    found = find_match(match_id, with_record=True)
    written = {
        # PostgreSQL stores keys in an order of its own; a reader wants the short ones first.
        **{key: found.record[key] for key in _RECORD_HEAD},
        "id": found.pk,
        "players": [player.name for player in found.players.select_related("user")],
        "started_at": found.started_at,
        "ended_at": found.ended_at,
        **found.record,
    }
    download = f'attachment; filename="ravspel-{found.game}-{found.pk}.json"'
    return Response(written, headers={"Content-Disposition": download})


@gzip_page
@api_view(["GET"])
def states(request: Request, match_id: str) -> Response:
    found = find_match(match_id, with_record=True)
    seats, last = viewpoints(found), len(found.record["moves"])
    query = serializers.Serializer[dict[str, Any]](data=request.query_params)
    query.fields["seat"] = serializers.ChoiceField(list(seats), default="open")
    query.fields["from"] = serializers.IntegerField(min_value=0, max_value=last, default=0)
    query.is_valid(raise_exception=True)
    first = query.validated_data["from"]
    results = states_of(found, seats[query.validated_data["seat"]], first, _STATES_AT_A_TIME)
    rest = first + len(results)
    following = replace_query_param(request.build_absolute_uri(), "from", rest)
    return Response({"next": following if rest <= last else None, "results": results})


urlpatterns = [
    path("<match_id>/", match),
    path("<match_id>/states/", states),
    path("<match_id>/record/", record),
]
