"""The REST routes of tables. Each checks its input and calls one action."""

from collections.abc import Callable
from typing import Any

from django.urls import path, reverse
from rest_framework.request import Request

from accounts.authentication import caller
from accounts.models import User
from accounts.visits import visitor_of
from common.api import route
from common.links import public_url, qr_data_url
from games.engine.game import Json
from games.tables import hosting, leaving, rematches, seating
from games.tables.api import serializers
from games.tables.api.serializers import TableSerializer
from games.tables.hints import give_hint
from games.tables.models import Table
from games.tables.sealing import add_seal_value
from games.tables.seat_links import make_seat_link
from games.tables.terms import find_visible_table
from games.tables.turns.alerts import nudge

Action = Callable[[str, User], Table]

_ACTIONS: dict[str, tuple[Action, str]] = {
    "join": (seating.join_table, "Take a seat. It is no error to have one already."),
    "leave": (seating.leave_table, "Free your seat, or after the start let a bot hold it."),
    "return": (leaving.return_to_table, "Take your seat back from the bot."),
    "resign": (leaving.resign, "Leave for good, in last place."),
    "rematch": (rematches.join_rematch, "Sit down at the rematch. Answers with that table."),
    "nudge": (nudge, "Remind whoever is to move, once a turn, if no clock is running."),
    "start": (seating.start_table, "As the host, start with those who are seated."),
    "pause": (hosting.pause_table, "As the host, pause the match."),
    "resume": (hosting.resume_table, "As the host, let the match go on."),
    "end": (hosting.end_table, "As the host, end the match."),
    "host": (hosting.claim_host, "Take over from a host who is gone."),
}


@route("POST", TableSerializer, serializers.NewTableSerializer, status=201)
def tables(request: Request, terms: Json) -> Table:
    """Make a table, and sit down at it. It starts when it is full."""
    return seating.create_table(caller(request), **terms)


@route("GET", TableSerializer)
def table(request: Request, table_id: str) -> Table:
    """A table. An unlisted one is open to whoever has its id, unless it is a club's."""
    return find_visible_table(table_id, visitor_of(request))


def _route_for(action: Action, description: str) -> Any:
    @route("POST", TableSerializer, description=description)
    def act(request: Request, table_id: str) -> Table:
        return action(table_id, caller(request))

    return act


@route("POST", serializers.HintSerializer)
def hint(request: Request, table_id: str) -> Json:
    """A good move, at an unrated table against bots."""
    return give_hint(table_id, caller(request))


@route("POST", TableSerializer, serializers.SealValueSerializer)
def seal(request: Request, sent: Json, table_id: str) -> Table:
    """Add a random value of your own to the shuffles, before the first deal."""
    return add_seal_value(table_id, caller(request), sent["hash"], sent["value"])


@route("POST", TableSerializer, serializers.NewBotSerializer)
def bots(request: Request, bot: Json, table_id: str) -> Table:
    """As the host, seat a house bot."""
    return seating.add_bot(table_id, caller(request), bot["level"])


@route("POST", TableSerializer, serializers.PaceSerializer)
def pace(request: Request, wanted: Json, table_id: str) -> Table:
    """As the host of a private, unrated table, change its pace, also in mid-match."""
    return hosting.change_pace(table_id, caller(request), wanted["pace"])


@route("POST", TableSerializer)
def remove(request: Request, table_id: str, seat: int) -> Table:
    """As the host, remove a player."""
    return seating.remove_player(table_id, caller(request), seat)


@route("POST", serializers.SeatLinkSerializer)
def link(request: Request, table_id: str, seat: int) -> Json:
    """A link that moves a seat to the device that opens it."""
    key = make_seat_link(table_id, caller(request), seat)
    url = public_url(request, reverse("seat-link", kwargs={"key": key}))
    return {"url": url, "qr": qr_data_url(url)}


urlpatterns = [
    path("", tables),
    path("<str:table_id>/", table),
    path("<str:table_id>/hint/", hint),
    path("<str:table_id>/seal/", seal),
    path("<str:table_id>/bots/", bots),
    path("<str:table_id>/pace/", pace),
    path("<str:table_id>/seats/<int:seat>/remove/", remove),
    path("<str:table_id>/seats/<int:seat>/link/", link),
    *(path(f"<str:table_id>/{name}/", _route_for(*action)) for name, action in _ACTIONS.items()),
]
