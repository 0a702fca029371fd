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
from common.paging import PageQuery, Pagination, page_serializer
from games.lobby import invitations, quick_match
from games.lobby.api import serializers
from games.lobby.bot_accounts import declare_bot
from games.lobby.listing import listed_tables, listing_rows, order_of
from games.lobby.models import Seek
from games.tables.api.serializers import TableSerializer, describe_table
from games.tables.store.queries import open_tables_of


@extend_schema(
    parameters=[serializers.TableFilter],
    responses=page_serializer(serializers.ListedTableSerializer),
)
@api_view(["GET"])
def tables(request: Request) -> Response:
    """The public tables that are open, oldest first, or in play, newest first."""
    wanted = serializers.TableFilter.read(request.query_params)
    user = request.user if isinstance(request.user, User) else None
    pages = Pagination(order_of(wanted["status"]), "id")
    page = pages.paginate_queryset(
        listed_tables(wanted["status"], wanted.get("game"), user), request
    )
    return pages.answer(serializers.ListedTableSerializer, listing_rows(page, user))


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
    return pages.answer(serializers.InvitationSerializer, pages.paginate_queryset(waiting, request))


@extend_schema(request=None, responses=TableSerializer)
@api_view(["POST"])
def accept(request: Request, invitation_id: str) -> Response:
    """Sit down at the table that you are invited to."""
    return Response(describe_table(invitations.accept_invitation(invitation_id, caller(request))))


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


@extend_schema(request=None, responses=TableSerializer)
@api_view(["POST"])
def bots(request: Request) -> Response:
    """Once your seek `offers_bots`: start an unrated table with house bots."""
    return Response(describe_table(quick_match.fill_with_bots(caller(request))))


@extend_schema(responses=serializers.AccountSerializer)
@api_view(["GET"])
@permission_classes([IsAuthenticated])
def account(request: Request) -> Response:
    """Whose the token is, and where they sit."""
    return _account(caller(request))


@extend_schema(request=None, responses=serializers.AccountSerializer)
@api_view(["POST"])
def become_bot(request: Request) -> Response:
    """Make your account a bot account, for good. It must have no rating and no seat."""
    declare_bot(caller(request))
    return _account(caller(request))


def _account(user: User) -> Response:
    tables = list(open_tables_of(user).values_list("id", flat=True))
    own = {"user": user, "shut_out": is_barred(user.pk, Bar.SITE), "tables": tables}
    return Response(serializers.AccountSerializer.write(own))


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
