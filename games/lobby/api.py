"""The REST routes of the lobby. Each checks its input and calls one action."""

from typing import Any, cast

from django.urls import path
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from frontend.paging import Cursor
from games.engine import GAMES
from games.lobby import invitations, quick_match
from games.lobby.listing import describe_listed, listed_tables, order_of
from games.lobby.models import Seek
from games.lobby.notices import describe_invitation, describe_seek
from games.tables.models import LIVE, Status
from games.tables.summary import describe_table


class _TableFilter(serializers.Serializer[dict[str, Any]]):
    status = serializers.ChoiceField([str(status) for status in LIVE], default=Status.OPEN)
    game = serializers.ChoiceField(list(GAMES), default=None)


class _NewSeek(serializers.Serializer[dict[str, Any]]):
    game = serializers.ChoiceField(list(GAMES))


class _NewInvitation(serializers.Serializer[dict[str, Any]]):
    table = serializers.CharField()
    name = serializers.CharField()


@api_view(["GET"])
def tables(request: Request) -> Response:
    wanted = _read(_TableFilter, request.query_params)
    user = request.user if isinstance(request.user, User) else None
    pages = Cursor(order_of(wanted["status"]), "id")
    page = pages.paginate_queryset(listed_tables(wanted["status"], wanted["game"], user), request)
    return pages.get_paginated_response(describe_listed(page or [], user))


@api_view(["GET", "POST"])
@permission_classes([IsAuthenticated])
def invitation_list(request: Request) -> Response:
    user = _user(request)
    if request.method == "POST":
        asked = _read(_NewInvitation, request.data)
        invitation = invitations.invite(asked["table"], user, asked["name"])
        return Response(describe_invitation(invitation), status=201)
    pages = Cursor("pk")
    waiting = invitations.waiting_invitations().filter(recipient=user)
    results = [describe_invitation(one) for one in pages.paginate_queryset(waiting, request) or []]
    return pages.get_paginated_response(results)


@api_view(["POST"])
def accept(request: Request, invitation_id: str) -> Response:
    return Response(describe_table(invitations.accept_invitation(invitation_id, _user(request))))


@api_view(["POST"])
def decline(request: Request, invitation_id: str) -> Response:
    invitations.decline_invitation(invitation_id, _user(request))
    return Response(status=204)


@api_view(["GET", "POST", "DELETE"])
@permission_classes([IsAuthenticated])
def seek(request: Request) -> Response:
    user = _user(request)
    if request.method == "POST":
        game = _read(_NewSeek, request.data)["game"]
        return Response(describe_seek(quick_match.start_seeking(user, game)))
    if request.method == "DELETE":
        quick_match.stop_seeking(user)
    else:
        quick_match.keep_awake([user.pk])
    if found := Seek.objects.filter(user=user).first():
        return Response(describe_seek(found))
    if request.method == "DELETE":
        return Response(status=204)
    raise quick_match.not_seeking()


@api_view(["POST"])
def bots(request: Request) -> Response:
    return Response(describe_table(quick_match.fill_with_bots(_user(request))))


def _user(request: Request) -> User:
    # The permissions let nobody else this far.
    return cast(User, request.user)


def _read(form: type[serializers.Serializer[dict[str, Any]]], data: Any) -> dict[str, Any]:
    serializer = form(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


urlpatterns = [
    path("lobby/", tables),
    path("invitations/", invitation_list),
    path("invitations/<invitation_id>/accept/", accept),
    path("invitations/<invitation_id>/decline/", decline),
    path("quick-match/", seek),
    path("quick-match/bots/", bots),
]
