"""The REST routes of the lobby. Each checks its input and calls one action."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.models import Bar, User
from accounts.sanctions import is_barred
from accounts.visits import visitor_of
from common.api import route
from common.paging import PageQuery, Pagination, page_serializer
from games.engine.game import Json
from games.lobby import invitations, quick_match
from games.lobby.api import serializers
from games.lobby.bot_accounts import declare_bot
from games.lobby.listing import listed_tables, listing_rows, order_of
from games.lobby.models import Seek
from games.tables.api.serializers import TableSerializer
from games.tables.models import Table
from games.tables.store.queries import open_tables_of


@route("GET", page_serializer(serializers.ListedTableSerializer), serializers.TableFilter)
def tables(request: Request, wanted: Json) -> Json:
    """The public tables that are open, oldest first, or in play, newest first."""
    user, pages = visitor_of(request), Pagination(order_of(wanted["status"]), "id")
    listed = listed_tables(wanted["status"], wanted.get("game"), user)
    return pages.with_next(listing_rows(pages.paginate_queryset(listed, request), user))


@extend_schema(
    methods=["GET"],
    description="The invitations that wait for your answer.",
    parameters=[PageQuery],
    responses=page_serializer(serializers.InvitationSerializer),
)
@extend_schema(
    methods=["POST"],
    description="Invite a player to your table.",
    request=serializers.NewInvitationSerializer,
    responses={201: serializers.InvitationSerializer},
)
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticated])
def invitation_list(request: Request) -> Response:
    user = caller(request)
    if request.method == "POST":
        asked = serializers.NewInvitationSerializer.read(request.data)
        invitation = invitations.invite(asked["table"], user, asked["name"])
        return Response(serializers.InvitationSerializer.write(invitation), status=201)
    pages = Pagination("pk")
    waiting = invitations.waiting_invitations().filter(recipient=user)
    page = pages.with_next(pages.paginate_queryset(waiting, request))
    return Response(page_serializer(serializers.InvitationSerializer).write(page))


@route("POST", TableSerializer)
def accept(request: Request, invitation_id: str) -> Table:
    """Sit down at the table that you are invited to."""
    return invitations.accept_invitation(invitation_id, caller(request))


@extend_schema(request=None, responses={204: None})
@api_view(["POST"])
def decline(request: Request, invitation_id: str) -> Response:
    """Say no to an invitation."""
    invitations.decline_invitation(invitation_id, caller(request))
    return Response(status=204)


@extend_schema(
    methods=["GET"],
    description="Your seek. Asking keeps it awake.",
    responses=serializers.SeekSerializer,
)
@extend_schema(
    methods=["POST"],
    description="Seek a match.",
    request=serializers.NewSeekSerializer,
    responses=serializers.SeekSerializer,
)
@extend_schema(
    methods=["DELETE"],
    description="Stop seeking, unless you have been paired.",
    responses={200: serializers.SeekSerializer, 204: None},
)
@api_view(["GET", "POST", "DELETE"])
@permission_classes([IsAuthenticated])
def seek(request: Request) -> Response:
    user = caller(request)
    if request.method == "POST":
        game = serializers.NewSeekSerializer.read(request.data)["game"]
        return Response(serializers.SeekSerializer.write(quick_match.start_seeking(user, game)))
    if request.method == "DELETE":
        quick_match.stop_seeking(user)
    else:
        quick_match.keep_awake([user.pk])
    if found := Seek.objects.filter(user=user).first():
        return Response(serializers.SeekSerializer.write(found))
    if request.method == "DELETE":
        return Response(status=204)
    raise quick_match.not_seeking()


@route("POST", TableSerializer)
def bots(request: Request) -> Table:
    """Once your seek `offers_bots`: start an unrated table with house bots."""
    return quick_match.fill_with_bots(caller(request))


@route("GET", serializers.AccountSerializer, private=True)
def account(request: Request) -> Json:
    """Whose the token is, and where they sit."""
    return _account(caller(request))


@route("POST", serializers.AccountSerializer)
def become_bot(request: Request) -> Json:
    """Make your account a bot account, for good. It must have no rating and no seat."""
    declare_bot(caller(request))
    return _account(caller(request))


def _account(user: User) -> Json:
    tables = open_tables_of(user).values_list("id", flat=True)
    return {"user": user, "shut_out": is_barred(user.pk, Bar.SITE), "tables": tables}


urlpatterns = [
    path("account/", account),
    path("account/bot/", become_bot),
    path("lobby/", tables),
    path("invitations/", invitation_list),
    path("invitations/<str:invitation_id>/accept/", accept),
    path("invitations/<str:invitation_id>/decline/", decline),
    path("quick-match/", seek),
    path("quick-match/bots/", bots),
]
