"""The ways to a table: the home page, and a link to one's own seat."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_noop

from accounts.guests import ensure_user
from accounts.models import User
from accounts.visits import visitor_of
from common.pages import form_page, refusals_in
from common.refusals import NotFound, Refusal
from common.signals import collect
from frontend.catalogue import offered_games
from games.engine import GAMES, Game
from games.tables.models import Seat
from games.tables.sealing import wait_for_page
from games.tables.seat_links import claim_seat, find_seat_link, own_table_behind
from games.tables.seating import create_table
from games.tables.signals import home_panels_requested
from games.tables.store.queries import shown_name_of
from games.tables.views.bot_match import BotMatchForm, usual_seats
from games.tables.views.forms import PlayForm
from games.tables.views.previews import seat_link_preview
from games.tables.views.turns import own_tables


@form_page
def home(request: HttpRequest) -> HttpResponse:
    user = visitor_of(request)
    errors = []
    if request.method == "POST":
        form = PlayForm(request.POST)
        game = _chosen_game(request) if "play" in request.POST else None
        if form.is_valid():
            with refusals_in(form):
                return _play(request, game, form)
        errors = [error for field in form.errors.values() for error in field]
    context = {
        "errors": errors,
        "panels": collect(home_panels_requested, request=request, user=user),
        "offers": [BotMatchForm(game, user, request.POST) for game in offered_games().values()],
        "own": own_tables(user) if user else None,
    }
    return render(request, "tables/home.html", context)


@form_page
def seat_link(request: HttpRequest, key: str) -> HttpResponse:
    try:
        seat = find_seat_link(key)
        # Only a POST spends the link: chat apps fetch it to show a preview.
        if request.method == "POST":
            return redirect("table", table_id=claim_seat(key, _claimant(request, seat)).id)
    except NotFound:
        if (user := visitor_of(request)) and (table_id := own_table_behind(key, user)):
            return redirect("table", table_id=table_id)
        raise
    context = {"seat": seat, "name": shown_name_of(seat), "game": GAMES[seat.table.game]}
    context["preview"] = seat_link_preview(seat.table)
    return render(request, "tables/seat_link.html", context)


def _claimant(request: HttpRequest, seat: Seat) -> User:
    """The visitor's user. A device that has none takes the seat's name, if a guest may have it."""
    if visitor_of(request) is None:
        with suppress(ValidationError):
            return ensure_user(request, seat.name)
    return ensure_user(request)


def _chosen_game(request: HttpRequest) -> Game[Any]:
    # A button has one value, so in a form for several games it names its game in the address.
    key = request.POST.get("game") or request.GET.get("game", "")
    if key not in offered_games():
        raise Http404
    return GAMES[key]


def _play(request: HttpRequest, game: Game[Any] | None, form: PlayForm) -> HttpResponse:
    user = ensure_user(request, form.cleaned_data["name"])
    if game is None:
        messages.success(request, gettext("Your name is saved."))
        return redirect("home")
    if request.POST["play"] != "bots":
        table = create_table(user, game.key, usual_seats(game), pace="relaxed")
    elif (match := BotMatchForm(game, user, request.POST)).is_valid():
        table = match.start(user)
        wait_for_page(table, user)
    else:
        raise Refusal("bad_choice", gettext_noop("That is not one of the choices."))
    return redirect("table", table_id=table.id)
