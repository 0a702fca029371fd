"""The REST routes of tournaments. Each checks its input and calls one action."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.urls import path
from rest_framework.exceptions import ParseError, UnsupportedMediaType
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request

from accounts.authentication import caller
from accounts.visits import visitor_of
from common import api
from common.api import on_one_path
from common.links import public_url
from common.paging import PageQuery, Pagination, page_serializer
from games.engine.game import Json
from tournaments.actions import ACTIONS, ON_ENTRIES
from tournaments.announcing import message_entrants, messages_for
from tournaments.api import serializers
from tournaments.api.serializers import TournamentSerializer
from tournaments.creating import create_tournament, require_organiser_role
from tournaments.editing import change_tournament
from tournaments.entering import set_reminder
from tournaments.models import Tournament
from tournaments.organising import cancel_tournament, correct_result, extend_break, require_visible
from tournaments.real_cards import send_result
from tournaments.running.changes import find_tournament


def route(*described: Any, **more: Any) -> Callable[[Callable[..., Any]], Any]:
    """As `api.route`, but one who may not see the tournament in the path gets 404."""

    def decorate(function: Callable[..., Any]) -> Any:
        @wraps(function)
        def guarded(request: Request, *given: Json, **in_path: Any) -> Any:
            if "tournament_id" in in_path:
                require_visible(in_path["tournament_id"], visitor_of(request))
            return function(request, *given, **in_path)

        return api.route(*described, **more)(guarded)

    return decorate


@route(
    "GET",
    page_serializer(serializers.TournamentTermsSerializer),
    serializers.TournamentFilter,
    parameters=[serializers.TournamentFilter, PageQuery],
    operation_id="tournaments_list",
)
def tournaments(request: Request, wanted: Json) -> Json:
    """The public tournaments, the latest start first."""
    listed = Tournament.objects.filter(private=False, **wanted).select_related(
        "organiser", "co_organiser"
    )
    pages = Pagination("-starts_at", "id")
    return pages.with_next(pages.paginate_queryset(listed, request))


@route("POST", TournamentSerializer, status=201, request=serializers.NewTournamentSerializer)
def create(request: Request) -> Tournament:
    """Make a tournament. The organiser is not entered."""
    # Before the terms are read.
    require_organiser_role(caller(request), **serializers.OwnerSerializer.read(request.data))
    terms = serializers.NewTournamentSerializer.read(request.data)
    site_url = public_url(request, "/").rstrip("/")
    return create_tournament(caller(request), site_url=site_url, **terms)


@route("GET", TournamentSerializer)
def tournament(request: Request, tournament_id: str) -> Tournament:
    """A tournament, with its rounds and standings."""
    return find_tournament(tournament_id)


@route("PATCH", TournamentSerializer, serializers.TournamentChangeSerializer)
def change(request: Request, terms: Json, tournament_id: str) -> Tournament:
    """As the organiser, change any of the terms, for this date or for the series."""
    return change_tournament(tournament_id, caller(request), **terms)


@route("POST", TournamentSerializer, request=serializers.ScopeSerializer)
def cancel(request: Request, tournament_id: str) -> Tournament:
    """As the organiser, cancel this date, or it and all later dates."""
    scope = serializers.ScopeSerializer.read(_fields_of_any_body(request))
    return cancel_tournament(tournament_id, caller(request), **scope)


cancel.cls.parser_classes = [*cancel.cls.parser_classes, FormParser, MultiPartParser]


def _fields_of_any_body(request: Request) -> Json:
    """The fields of a JSON object or a form. Any other body has none."""
    try:
        body: object = request.data
    except (ParseError, UnsupportedMediaType):
        return {}
    return body if isinstance(body, dict) else {}


@route("GET", serializers.EntrantsMessagesSerializer)
def messages(request: Request, tournament_id: str) -> Json:
    """As an entrant or the organiser, read the messages to the entrants."""
    return {"messages": messages_for(find_tournament(tournament_id), caller(request))}


@route("POST", serializers.EntrantsMessagesSerializer, serializers.NewMessageSerializer)
def send_message(request: Request, message: Json, tournament_id: str) -> Json:
    """As the organiser, send a message to all entrants."""
    tournament = message_entrants(tournament_id, caller(request), **message)
    return {"messages": messages_for(tournament, caller(request))}


@route("POST", TournamentSerializer)
def act(request: Request, tournament_id: str, action: str) -> Tournament:
    """Enter, check in or withdraw; as the organiser, start or end the series; or step down."""
    return ACTIONS[action](tournament_id, caller(request))


@route("POST", TournamentSerializer)
def act_on_entry(request: Request, tournament_id: str, entry_id: str, action: str) -> Tournament:
    """As the organiser, check a player in, remove one, or hide or show a name on the wall."""
    return ON_ENTRIES[action](tournament_id, caller(request), entry_id)


@route("POST", TournamentSerializer, serializers.WishSerializer)
def reminder(request: Request, wish: Json, tournament_id: str) -> Tournament:
    """Ask for a reminder by mail, or take that back."""
    return set_reminder(tournament_id, caller(request), **wish)


@route("POST", TournamentSerializer, serializers.ExtensionSerializer)
def extend(request: Request, extension: Json, tournament_id: str) -> Tournament:
    """As the organiser, make the break longer."""
    return extend_break(tournament_id, caller(request), **extension)


@route("POST", TournamentSerializer, serializers.NewResultSerializer)
def correct(request: Request, places: Json, tournament_id: str, table_id: str) -> Tournament:
    """As the organiser, correct a table's places. Everyone sees the reason."""
    return correct_result(tournament_id, caller(request), table_id, **places)


@route("POST", TournamentSerializer, serializers.CorrectedRoundsSerializer)
def result(request: Request, played: Json, tournament_id: str, table_id: str) -> Tournament:
    """As a player at a table with real cards, or the organiser, send its rounds."""
    return send_result(tournament_id, caller(request), table_id, **played)


_ENTRY = "<str:tournament_id>/entries/<str:entry_id>"
urlpatterns = [
    path("", on_one_path(tournaments, create)),
    path("<str:tournament_id>/", on_one_path(tournament, change)),
    path("<str:tournament_id>/cancel/", cancel),
    path("<str:tournament_id>/messages/", on_one_path(messages, send_message, private=True)),
    path("<str:tournament_id>/reminder/", reminder),
    path("<str:tournament_id>/extend/", extend),
    path("<str:tournament_id>/tables/<str:table_id>/correct/", correct),
    path("<str:tournament_id>/tables/<str:table_id>/result/", result),
    *(path(f"<str:tournament_id>/{action}/", act, {"action": action}) for action in ACTIONS),
    *(path(f"{_ENTRY}/{action}/", act_on_entry, {"action": action}) for action in ON_ENTRIES),
]
