"""The REST routes of finished matches."""

import re

from django.db.models import QuerySet
from django.urls import path
from django.utils.translation import gettext_noop
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from games.matches.history import rating_changes
from games.matches.models import FinishedMatch
from games.tables.models import ID_PATTERN
from games.tables.refusals import NotFound

_RECORD_HEAD = ("format", "game", "rules_version", "seats", "options", "first_seat")


@api_view(["GET"])
def match(request: Request, match_id: str) -> Response:
    found = _find(FinishedMatch.objects.defer("record"), match_id)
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


@api_view(["GET"])
def record(request: Request, match_id: str) -> Response:
    found = _find(FinishedMatch.objects.all(), match_id)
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


def _find(matches: QuerySet[FinishedMatch], match_id: str) -> FinishedMatch:
    found = matches.filter(pk=match_id).first() if re.fullmatch(ID_PATTERN, match_id) else None
    if found is None:
        raise NotFound("no_such_match", gettext_noop("There is no finished match with that id."))
    return found


urlpatterns = [path("<match_id>/", match), path("<match_id>/record/", record)]
