"""The organiser's desk, and the moderators' way to take a tournament down."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.views.access import user_required
from common.pages import add_refusal, form_page, refusals_in
from common.refusals import Refusal
from games.moderation.roles import require_power_over
from games.moderation.views.access import moderator_required
from games.moderation.views.decisions import with_reason
from tournaments.actions import ON_ENTRIES
from tournaments.announcing import message_entrants
from tournaments.models import Scope, Stage, Tournament
from tournaments.moderating import take_down
from tournaments.organising import (
    cancel_tournament,
    correct_result,
    extend_break,
    find_heat,
    require_in_charge,
)
from tournaments.running.changes import find_tournament
from tournaments.running.recurrence import later_dates
from tournaments.running.scoreboard import Scoreboard
from tournaments.views.context import names_at, render_page
from tournaments.views.forms import CancelForm, CorrectionForm, MessageForm
from tournaments.views.live.screens import Kind, Screen


@require_safe
@gzip_page
@user_required(guests=False)
def desk_page(request: HttpRequest, user: User, tournament_id: str) -> HttpResponse:
    require_in_charge(tournament := find_tournament(tournament_id), user)
    return render_page(request, tournament, Kind.DESK)


@require_POST
@user_required(guests=False)
def extend(request: HttpRequest, user: User, tournament_id: str) -> HttpResponse:
    return redirect("tournament-desk", extend_break(tournament_id, user).id)


@require_POST
@user_required(guests=False)
def act_on_entry(
    request: HttpRequest, user: User, tournament_id: str, entry_id: str, action: str
) -> HttpResponse:
    """Act on one entry, and go back to the page of the list that has it."""
    desk = reverse("tournament-desk", args=[ON_ENTRIES[action](tournament_id, user, entry_id).id])
    query = Screen.read(Kind.DESK, request.POST).query
    return redirect(f"{desk}?{query}" if query else desk)


@require_http_methods(["GET", "HEAD", "POST"])
@user_required(guests=False)
def correct(request: HttpRequest, user: User, tournament_id: str, table_id: str) -> HttpResponse:
    require_in_charge(tournament := find_tournament(tournament_id), user)
    heat, board = find_heat(tournament, table_id), Scoreboard(tournament)
    names = names_at(board, heat)
    form = CorrectionForm(names, heat.places, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form):
            correct_result(
                tournament.id, user, table_id, form.places(), form.cleaned_data["reason"]
            )
            messages.success(request, gettext("The result is corrected."))
            return redirect("tournament-desk", tournament.id)
    context = {"tournament": tournament, "heat": heat, "form": form}
    return render(request, "tournaments/correct.html", context)


@form_page
@user_required(guests=False)
def cancel(request: HttpRequest, user: User, tournament_id: str) -> HttpResponse:
    """Ask whether to cancel this date or all, and afterwards say what is left."""
    require_in_charge(tournament := find_tournament(tournament_id), user)
    form = CancelForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form):
            scope = form.cleaned_data["apply_to"] or Scope.DATE
            cancel_tournament(tournament.id, user, apply_to=scope)
            if tournament.repeats:
                messages.success(request, _what_is_left(tournament))
            return redirect("tournament-desk", tournament.id)
    if tournament.status == Stage.SCHEDULED:
        next_at = next((date.starts_at for date in later_dates(tournament)), None)
    else:
        next_at = coming.starts_at if (coming := _open_date(tournament)) else None
    context = {"tournament": tournament, "form": form, "next_at": next_at}
    return render(request, "tournaments/cancel.html", context)


def _open_date(tournament: Tournament) -> Tournament | None:
    return Tournament.objects.filter(series=tournament.series, status=Stage.SCHEDULED).first()


def _what_is_left(tournament: Tournament) -> str:
    if coming := _open_date(tournament):
        message = gettext("This date is cancelled. The series goes on, next on %(when)s.")
        return message % {"when": coming.written_start}
    return gettext("The series is cancelled. No later date is left.")


@form_page
@user_required(guests=False)
def message(request: HttpRequest, user: User, tournament_id: str) -> HttpResponse:
    require_in_charge(tournament := find_tournament(tournament_id), user)
    form = MessageForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            message_entrants(tournament.id, user, form.cleaned_data["text"])
        except Refusal as refusal:
            add_refusal(form, refusal)
        else:
            messages.success(request, gettext("The message is sent."))
            return redirect("tournament-desk", tournament.id)
    return render(request, "tournaments/message.html", {"tournament": tournament, "form": form})


@moderator_required
def take_down_page(request: HttpRequest, actor: User, tournament_id: str) -> HttpResponse:
    tournament = find_tournament(tournament_id)
    require_power_over(actor, tournament.organiser)
    context = {
        "title": gettext("Take the tournament down"),
        "about": f"{tournament.name} · {tournament.organiser.name}",
        "explanation": gettext(
            "Every date of it is called off, leaves the calendar and loses its name. "
            "Undoing this does not bring back a date that has started."
        ),
    }
    return with_reason(request, lambda reason: take_down(actor, tournament.id, reason), context)
