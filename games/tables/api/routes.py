"""The REST routes of tables. Each checks its input and calls one action."""

from collections.abc import Callable
from typing import Any

from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.models import User
from common.links import public_url, qr_data_url
from games.tables import hosting, leaving, rematches, seating
from games.tables.api.serializers import (
    HintSerializer,
    NewBotSerializer,
    NewTableSerializer,
    SealValueSerializer,
    SeatLinkSerializer,
    TableSerializer,
    describe_table,
)
from games.tables.hints import give_hint
from games.tables.models import Table
from games.tables.sealing import add_seal_value
from games.tables.seat_links import make_seat_link
from games.tables.store.queries import find_table

Action = Callable[[str, User], Table]

_ACTIONS: dict[str, tuple[Action, str]] = {
    "join": (seating.join_table, "Take a seat. It is no error to have one already."),
    "leave": (seating.leave_table, "Free your seat, or after the start let a bot hold it."),
    "return": (leaving.return_to_table, "Take your seat back from the bot."),
    "resign": (leaving.resign, "Leave for good, in last place."),
    "rematch": (rematches.join_rematch, "Sit down at the rematch. Answers with that table."),
    "start": (seating.start_table, "As the host, start with those who are seated."),
    "pause": (hosting.pause_table, "As the host, pause the match."),
    "resume": (hosting.resume_table, "As the host, let the match go on."),
    "end": (hosting.end_table, "As the host, end the match."),
    "host": (hosting.claim_host, "Take over from a host who is gone."),
}


@extend_schema(request=NewTableSerializer, responses={201: TableSerializer})
@api_view(["POST"])
def tables(request: Request) -> Response:
    """Make a table, and sit down at it. It starts when it is full."""
    table = seating.create_table(caller(request), **NewTableSerializer.read(request.data))
    return Response(describe_table(table), status=201)


@extend_schema(responses=TableSerializer)
@api_view(["GET"])
def table(request: Request, table_id: str) -> Response:
    """A table. An unlisted one is open to whoever has its id."""
    return Response(describe_table(find_table(table_id)))


def _route_for(action: Action, description: str) -> Callable[..., Any]:
    @extend_schema(description=description, request=None, responses=TableSerializer)
    @api_view(["POST"])
    def act(request: Request, table_id: str) -> Response:
        return Response(describe_table(action(table_id, caller(request))))

    return act


@extend_schema(request=None, responses=HintSerializer)
@api_view(["POST"])
def hint(request: Request, table_id: str) -> Response:
    """A good move, at an unrated table against bots."""
    return Response(HintSerializer.write(give_hint(table_id, caller(request))))


@extend_schema(request=SealValueSerializer, responses=TableSerializer)
@api_view(["POST"])
def seal(request: Request, table_id: str) -> Response:
    """Add a random value of your own to the shuffles, before the first deal."""
    sent = SealValueSerializer.read(request.data)
    table = add_seal_value(table_id, caller(request), sent["hash"], sent["value"])
    return Response(describe_table(table))


@extend_schema(request=NewBotSerializer, responses=TableSerializer)
@api_view(["POST"])
def bots(request: Request, table_id: str) -> Response:
    """As the host, seat a house bot."""
    level = NewBotSerializer.read(request.data)["level"]
    return Response(describe_table(seating.add_bot(table_id, caller(request), level)))


@extend_schema(request=None, responses=TableSerializer)
@api_view(["POST"])
def remove(request: Request, table_id: str, seat: int) -> Response:
    """As the host, remove a player."""
    return Response(describe_table(seating.remove_player(table_id, caller(request), seat)))


@extend_schema(request=None, responses=SeatLinkSerializer)
@api_view(["POST"])
def link(request: Request, table_id: str, seat: int) -> Response:
    """A link that moves a seat to the device that opens it."""
    key = make_seat_link(table_id, caller(request), seat)
    url = public_url(request, reverse("seat-link", kwargs={"key": key}))
    return Response(SeatLinkSerializer.write({"url": url, "qr": qr_data_url(url)}))


urlpatterns = [
    path("", tables),
    path("<str:table_id>/", table),
    path("<str:table_id>/hint/", hint),
    path("<str:table_id>/seal/", seal),
    path("<str:table_id>/bots/", bots),
    path("<str:table_id>/seats/<int:seat>/remove/", remove),
    path("<str:table_id>/seats/<int:seat>/link/", link),
    *(path(f"<str:table_id>/{name}/", _route_for(*action)) for name, action in _ACTIONS.items()),
]
