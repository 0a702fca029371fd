"""The REST routes of tables. Each checks its input and calls one action."""

from collections.abc import Callable
from typing import Any, cast

from django.urls import path, re_path, reverse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.models import User
from games.tables import hosting, leaving, seating
from games.tables.hints import give_hint
from games.tables.links import public_url, qr_data_url
from games.tables.log_reader import find_table
from games.tables.models import Table
from games.tables.sealing import add_seal_value
from games.tables.seat_links import make_seat_link
from games.tables.serializers import NewBot, NewTable, SealValue
from games.tables.summary import describe_table

_ACTIONS: dict[str, Callable[[str, User], Table]] = {
    "join": seating.join_table,
    "leave": seating.leave_table,
    "return": leaving.return_to_table,
    "resign": leaving.resign,
    "rematch": seating.join_rematch,
    "start": seating.start_table,
    "pause": hosting.pause_table,
    "resume": hosting.resume_table,
    "end": hosting.end_table,
    "host": hosting.claim_host,
}


@api_view(["POST"])
def tables(request: Request) -> Response:
    table = seating.create_table(_user(request), **_read(NewTable, request))
    return Response(describe_table(table), status=201)


@api_view(["GET"])
def table(request: Request, table_id: str) -> Response:
    return Response(describe_table(find_table(table_id)))


@api_view(["POST"])
def act(request: Request, table_id: str, action: str) -> Response:
    return Response(describe_table(_ACTIONS[action](table_id, _user(request))))


@api_view(["POST"])
def hint(request: Request, table_id: str) -> Response:
    return Response(give_hint(table_id, _user(request)))


@api_view(["POST"])
def seal(request: Request, table_id: str) -> Response:
    sent = _read(SealValue, request)
    table = add_seal_value(table_id, _user(request), sent["hash"], sent["value"])
    return Response(describe_table(table))


@api_view(["POST"])
def bots(request: Request, table_id: str) -> Response:
    level = _read(NewBot, request)["level"]
    return Response(describe_table(seating.add_bot(table_id, _user(request), level)))


@api_view(["POST"])
def remove(request: Request, table_id: str, seat: int) -> Response:
    return Response(describe_table(seating.remove_player(table_id, _user(request), seat)))


@api_view(["POST"])
def link(request: Request, table_id: str, seat: int) -> Response:
    key = make_seat_link(table_id, _user(request), seat)
    url = public_url(request, reverse("seat-link", kwargs={"key": key}))
    return Response({"url": url, "qr": qr_data_url(url)})


def _user(request: Request) -> User:
    # Only a user is permitted to POST.
    return cast(User, request.user)


def _read(form: type[Serializer[dict[str, Any]]], request: Request) -> dict[str, Any]:
    serializer = form(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


urlpatterns = [
    path("", tables),
    path("<table_id>/", table),
    path("<table_id>/hint/", hint),
    path("<table_id>/seal/", seal),
    path("<table_id>/bots/", bots),
    path("<table_id>/seats/<int:seat>/remove/", remove),
    path("<table_id>/seats/<int:seat>/link/", link),
    re_path(f"^(?P<table_id>[^/]+)/(?P<action>{'|'.join(_ACTIONS)})/$", act),
]
