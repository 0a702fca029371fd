"""The REST routes of tournaments. Each checks its input and calls one action."""

from typing import Any, cast

from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.models import User
from frontend.paging import Cursor
from games.tables.links import public_url
from tournaments import serializers
from tournaments.actions import ACTIONS, ON_ENTRIES
from tournaments.changes import find_tournament
from tournaments.creating import create_tournament, require_organiser_role
from tournaments.entering import set_reminder
from tournaments.models import Tournament
from tournaments.organising import correct_result, extend_break
from tournaments.summary import describe_terms, describe_tournament


@api_view(["GET", "POST"])
def tournaments(request: Request) -> Response:
    if request.method == "POST":
        require_organiser_role(_user(request))
        terms = _read(serializers.NewTournament, request.data)
        site_url = public_url(request, "/").rstrip("/")
        made = create_tournament(_user(request), site_url=site_url, **terms)
        return Response(describe_tournament(made), status=201)
    wanted = {key: value for key, value in request.query_params.items() if value}
    listed = Tournament.objects.filter(private=False, **_read(serializers.Filter, wanted))
    pages = Cursor("-starts_at", "id")
    page = pages.paginate_queryset(listed.select_related("organiser"), request)
    return pages.get_paginated_response([describe_terms(one) for one in page])


@api_view(["GET"])
def tournament(request: Request, tournament_id: str) -> Response:
    return _answer(find_tournament(tournament_id))


@api_view(["POST"])
def act(request: Request, tournament_id: str, action: str) -> Response:
    return _answer(ACTIONS[action](tournament_id, _user(request)))


@api_view(["POST"])
def act_on_entry(request: Request, tournament_id: str, entry_id: str, action: str) -> Response:
    return _answer(ON_ENTRIES[action](tournament_id, _user(request), entry_id))


@api_view(["POST"])
def reminder(request: Request, tournament_id: str) -> Response:
    wish = _read(serializers.Wish, request.data)
    return _answer(set_reminder(tournament_id, _user(request), **wish))


@api_view(["POST"])
def extend(request: Request, tournament_id: str) -> Response:
    extension = _read(serializers.Extension, request.data)
    return _answer(extend_break(tournament_id, _user(request), **extension))


@api_view(["POST"])
def correct(request: Request, tournament_id: str, table_id: str) -> Response:
    result = _read(serializers.NewResult, request.data)
    return _answer(correct_result(tournament_id, _user(request), table_id, **result))


def _answer(found: Tournament) -> Response:
    return Response(describe_tournament(found))


def _user(request: Request) -> User:
    # Only a user is permitted to POST.
    return cast(User, request.user)


def _read(form: type[Serializer[dict[str, Any]]], data: object) -> dict[str, Any]:
    serializer = form(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


urlpatterns = [
    path("", tournaments),
    path("<tournament_id>/", tournament),
    path("<tournament_id>/reminder/", reminder),
    path("<tournament_id>/extend/", extend),
    path("<tournament_id>/tables/<table_id>/correct/", correct),
    *(path(f"<tournament_id>/{action}/", act, {"action": action}) for action in ACTIONS),
    *(
        path(f"<tournament_id>/entries/<entry_id>/{action}/", act_on_entry, {"action": action})
        for action in ON_ENTRIES
    ),
]
