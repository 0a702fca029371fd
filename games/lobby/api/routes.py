"""The REST routes of the lobby. Each checks its input and calls one action."""

from django.urls import path
from rest_framework.request import Request

from accounts.authentication import caller
from accounts.faces import look_of, pick_look
from accounts.models import Bar, User
from accounts.sanctions import is_barred
from accounts.visits import visitor_of
from common.api import on_one_path, route
from common.paging import PageQuery, Pagination, page_serializer
from games.engine.game import Json
from games.lobby import invitations, quick_match
from games.lobby.api import serializers
from games.lobby.bot_accounts import declare_bot
from games.lobby.listing import listed_tables, listing_rows, order_of
from games.lobby.models import Invitation, Seek
from games.tables.api.serializers import TableSerializer
from games.tables.models import Table
from games.tables.store.queries import open_tables_of
from games.tables.turns.waiting import waiting_tables


@route("GET", page_serializer(serializers.ListedTableSerializer), serializers.TableFilter)
def tables(request: Request, wanted: Json) -> Json:
    """The public tables that are open, oldest first, or in play, newest first."""
    user, pages = visitor_of(request), Pagination(order_of(wanted["status"]), "id")
    listed = listed_tables(wanted.get("game"), user).filter(status=wanted["status"])
    return pages.with_next(listing_rows(pages.paginate_queryset(listed, request), user))


@route("GET", page_serializer(serializers.InvitationSerializer), parameters=[PageQuery])
def invitation_list(request: Request) -> Json:
    """The invitations that wait for your answer."""
    pages = Pagination("pk")
    waiting = invitations.waiting_invitations().filter(recipient=caller(request))
    return pages.with_next(pages.paginate_queryset(waiting, request))


@route("POST", serializers.InvitationSerializer, serializers.NewInvitationSerializer, status=201)
def invite(request: Request, asked: Json) -> Invitation:
    """Invite a player to your table."""
    return invitations.invite(asked["table"], caller(request), asked["name"])


@route("POST", TableSerializer, parameters=[serializers.AcceptQuery])
def accept(request: Request, invitation_id: str) -> Table:
    """Sit down at the table that you are invited to."""
    terms = serializers.AcceptQuery.read(request.query_params)
    return invitations.accept_invitation(invitation_id, caller(request), **terms)


@route("POST", None, status=204)
def decline(request: Request, invitation_id: str) -> None:
    """Say no to an invitation."""
    invitations.decline_invitation(invitation_id, caller(request))


@route("POST", None, status=204)
def block(request: Request, invitation_id: str) -> None:
    """Block the sender of an invitation, who is not told. It is undone in the settings."""
    invitations.block_sender(invitation_id, caller(request))


@route("GET", serializers.SeekSerializer)
def seek(request: Request) -> Seek:
    """Your seek. Asking keeps it awake."""
    quick_match.keep_awake([caller(request).pk])
    return quick_match.seek_of(caller(request))


@route("POST", serializers.SeekSerializer, serializers.NewSeekSerializer)
def start_seeking(request: Request, wanted: Json) -> Seek:
    """Seek a match."""
    return quick_match.start_seeking(caller(request), wanted["game"])


@route("DELETE", serializers.SeekSerializer, responses={200: serializers.SeekSerializer, 204: None})
def stop_seeking(request: Request) -> Seek | None:
    """Stop seeking, unless you have been paired."""
    quick_match.stop_seeking(caller(request))
    return Seek.objects.filter(user=caller(request)).first()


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


@route("POST", serializers.AccountSerializer, serializers.NewLookSerializer)
def pick_face(request: Request, asked: Json) -> Json:
    """Pick the face and the colour that you are shown with."""
    pick_look(caller(request), **asked)
    return _account(caller(request))


def _account(user: User) -> Json:
    tables = open_tables_of(user).values_list("id", flat=True)
    shut_out = is_barred(user.pk, Bar.SITE)
    about = {"user": user, "look": look_of(user), "shut_out": shut_out}
    return about | {"tables": tables, "your_turn": waiting_tables(user.pk)}


urlpatterns = [
    path("account/", account),
    path("account/bot/", become_bot),
    path("account/face/", pick_face),
    path("lobby/", tables),
    path("invitations/", on_one_path(invitation_list, invite, private=True)),
    path("invitations/<str:invitation_id>/accept/", accept),
    path("invitations/<str:invitation_id>/decline/", decline),
    path("invitations/<str:invitation_id>/block/", block),
    path("quick-match/", on_one_path(seek, start_seeking, stop_seeking, private=True)),
    path("quick-match/bots/", bots),
]
