"""The page where an organiser sets up a tournament, or changes one."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.sanctions import require_unbarred
from accounts.views.access import user_required
from common.links import public_url
from common.pages import add_refusal, form_page, refusals_in
from common.refusals import Refusal
from frontend.catalogue import offered_games
from games.engine import Game
from tournaments import creating
from tournaments.editing import change_tournament, require_editable
from tournaments.models import Tournament
from tournaments.organising import is_only_co_organiser
from tournaments.running.changes import find_tournament
from tournaments.views.context import estimated
from tournaments.views.forms import EditForm, TournamentForm


@require_http_methods(["GET", "HEAD", "POST"])
@user_required(guests=False)
def new_tournament(request: HttpRequest, user: User, game_key: str) -> HttpResponse:
    club = request.POST.get("club") or request.GET.get("club", "")
    creating.require_organiser_role(user, club)
    form = TournamentForm(_offered(game_key), request.POST if request.method == "POST" else None)
    if not form.is_bound:
        form.carry_over(request.GET)
    if form.is_valid():
        with refusals_in(form):
            site_url, terms = public_url(request, "/").rstrip("/"), form.terms()
            return redirect(creating.create_tournament(user, club=club, site_url=site_url, **terms))
    context = {"form": form, "club": club, "game": form.game, "games": offered_games().values()}
    return render(request, "tournaments/terms.html", context)


@form_page
@user_required(guests=False)
def edit_tournament(
    request: HttpRequest, user: User, tournament_id: str, game_key: str = ""
) -> HttpResponse:
    require_editable(tournament := find_tournament(tournament_id), user)
    game = _offered(game_key) if game_key else tournament.rules
    form = EditForm(tournament, game, request.POST if request.method == "POST" else None)
    if tournament.club:
        form.fields.pop("private", None)
    if is_only_co_organiser(tournament, user):
        form.fields["co_organiser"].disabled = True
    if not form.is_bound and "shown" in request.GET:
        form.carry_over(request.GET)
    if form.is_valid():
        try:
            change_tournament(tournament.id, user, **form.changes())
        except Refusal as refusal:
            add_refusal(form, refusal)
        else:
            messages.success(request, gettext("The changes are saved."))
            return redirect(tournament)
    context = {"form": form, "game": game, "games": offered_games().values()}
    return render(
        request,
        "tournaments/terms.html",
        context | {"tournament": tournament, "club": tournament.club},
    )


@require_POST
@user_required(guests=False)
def estimate_page(request: HttpRequest, user: User, game_key: str) -> HttpResponse:
    require_unbarred(user.pk)
    if not Tournament.objects.filter(co_organiser=user).exists():
        creating.require_organiser_role(user, request.POST.get("club", ""))
    form = TournamentForm(_offered(game_key), request.POST)
    form.full_clean()
    tournament = creating.draft_tournament(**form.terms() | {"co_organiser": None})
    try:
        creating.require_playable(tournament)
        context = estimated(tournament)
    except Refusal as refusal:
        context = {"fault": refusal.message}
    return render(request, "tournaments/estimate.html", context)


def _offered(game_key: str) -> Game[Any]:
    if (game := offered_games().get(game_key)) is None:
        raise Http404
    return game
