"""The page where an organiser sets up a tournament."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.views.access import user_required
from common.links import public_url
from common.pages import refusals_in
from common.refusals import Refusal
from frontend.catalogue import offered_games
from tournaments import creating
from tournaments.views.context import estimated
from tournaments.views.forms import TournamentForm


@require_http_methods(["GET", "HEAD", "POST"])
@user_required(guests=False)
def new_tournament(request: HttpRequest, user: User, game_key: str) -> HttpResponse:
    form = _form(request, user, game_key)
    if not form.is_bound:
        form.carry_over(request.GET)
    if form.is_valid():
        with refusals_in(form):
            site_url = public_url(request, "/").rstrip("/")
            return redirect(creating.create_tournament(user, site_url=site_url, **form.terms()))
    context = {"form": form, "game": form.game, "games": offered_games().values()}
    return render(request, "tournaments/new.html", context)


@require_POST
@user_required(guests=False)
def estimate_page(request: HttpRequest, user: User, game_key: str) -> HttpResponse:
    form = _form(request, user, game_key)
    form.full_clean()
    tournament = creating.draft_tournament(**form.terms())
    try:
        creating.require_playable(tournament)
        context = estimated(tournament)
    except Refusal as refusal:
        context = {"fault": refusal.message}
    return render(request, "tournaments/estimate.html", context)


def _form(request: HttpRequest, user: User, game_key: str) -> TournamentForm:
    creating.require_organiser_role(user)
    if (game := offered_games().get(game_key)) is None:
        raise Http404
    return TournamentForm(game, request.POST if request.method == "POST" else None)
