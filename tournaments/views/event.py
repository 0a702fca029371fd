"""A tournament's page and its projector view, and what a player does there."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user
from accounts.models import User
from accounts.sanctions import in_force
from accounts.views.access import user_required
from accounts.visits import visitor_of
from common.pages import form_page, fresh_page, refusals_in
from games.moderation.roles import may_act_on, may_moderate
from games.tables.views.forms import NameForm
from tournaments.actions import ACTIONS
from tournaments.entering import can_be_reminded, join_tournament, set_reminder
from tournaments.membership import link_to
from tournaments.models import AHEAD, Reminder, Tournament
from tournaments.moderating import is_taken_down
from tournaments.running.changes import find_tournament
from tournaments.views.calendar import feed_path
from tournaments.views.context import render_page
from tournaments.views.live.screens import Kind
from tournaments.views.table_files import table_files


@form_page
@gzip_page
def event_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Show a tournament. A POST enters the visitor, as a new guest if need be."""
    tournament, user = find_tournament(tournament_id), visitor_of(request)
    form = NameForm(initial={"name": user.name if user else ""})
    if request.method == "POST" and (form := NameForm(request.POST)).is_valid():
        with refusals_in(form):
            rate = "entrants" if tournament.takes_entries else "guests"
            entrant = ensure_user(request, form.cleaned_data["name"], rate=rate)
            join_tournament(tournament.id, entrant)
            return redirect(tournament)
    feed = feed_path(tournament, user)
    if user is None or "HX-Request" in request.headers:
        return render_page(request, tournament, Kind.EVENT, name_form=form, feed=feed)
    return render_page(
        request,
        tournament,
        Kind.EVENT,
        name_form=form,
        feed=feed,
        club=link_to(tournament.club, user),
        is_barred=in_force(*tournament.bars).filter(user=user).exists(),
        table_files=partial(table_files, tournament.game),
        may_take_down=may_moderate(user)
        and may_act_on(user, tournament.organiser)
        and not is_taken_down(tournament),
        is_co_organiser=user.pk == tournament.co_organiser_id,
        can_be_reminded=can_be_reminded(user),
        is_reminded=Reminder.objects.filter(series=tournament.series, user=user).exists(),
    )


@fresh_page
@gzip_page
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render_page(request, find_tournament(tournament_id), Kind.PROJECTOR)


@fresh_page
def current_of_series(request: HttpRequest, series: str) -> HttpResponse:
    """Lead to a series' current date. The address holds from week to week, for a poster."""
    dates = Tournament.objects.filter(series=series if series.isalnum() else "").order_by(
        "starts_at"
    )
    if (current := dates.filter(status__in=AHEAD).first() or dates.last()) is None:
        raise Http404
    return redirect(current)


@require_POST
@user_required(guests=True)
def act(request: HttpRequest, user: User, tournament_id: str, action: str) -> HttpResponse:
    tournament = ACTIONS[action](tournament_id, user)
    return redirect("tournament-desk" if "desk" in request.POST else "tournament", tournament.id)


@require_POST
@user_required(guests=False)
def reminder(request: HttpRequest, user: User, tournament_id: str) -> HttpResponse:
    return redirect(set_reminder(tournament_id, user, wanted="wanted" in request.POST))
