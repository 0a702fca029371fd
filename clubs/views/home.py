"""A person's clubs, a club's home and its results."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from accounts.blocking import blocked_by
from accounts.models import User
from accounts.views.access import user_required
from accounts.visits import visitor_of
from clubs.club_tables import live_tables, online_members
from clubs.club_tournaments import coming_tournaments
from clubs.daily_table import week_table
from clubs.leading import create_club
from clubs.models import Club, Member, Result
from clubs.queries import find_membership, find_shown_club, members_of, memberships_of, names_of
from clubs.results import strike_result
from clubs.succession import may_take_over
from clubs.views.forms import ClubForm
from clubs.views.previews import club_preview
from clubs.views.tables import table_context
from common.database import models_with
from common.pages import form_page, fresh_page, refusals_in
from frontend.catalogue import offered_games
from games.engine import GAMES
from games.tables.models import Status
from games.tables.seating import create_table
from games.tables.state.paces import DAYS
from games.tables.store import queries as tables
from games.tables.views.bot_match import usual_seats

_RECENT, _RESULTS_A_PAGE, _MOST_TABLES, _MOST_ONLINE = 5, 30, 10, 40


@form_page
def clubs_page(request: HttpRequest) -> HttpResponse:
    user = visitor_of(request)
    form = ClubForm(request.POST if request.method == "POST" else None)
    if user and form.is_valid():
        with refusals_in(form):
            return redirect("club-members", create_club(user, form.cleaned_data["name"]).club_id)
    context = {"form": form, "memberships": memberships_of(user) if user else []}
    return render(request, "clubs/clubs.html", context)


def clubs_panel(user: User | None, **_: Any) -> str | None:
    """Render the links to the user's clubs, for the site's home page."""
    if user and models_with(user.pk, {Member: "user_id"}) and (own := memberships_of(user)):
        return render_to_string("clubs/home_panel.html", {"memberships": own})
    return None


@fresh_page
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    """A club's home. Anyone else gets a public club's table."""
    user = visitor_of(request)
    club = find_shown_club(club_id, user)
    context = table_context(request, club) | {"preview": club_preview(club)}
    if not (user and (member := memberships_of(user).filter(club=club).first())):
        return render(request, "clubs/public.html", context)
    context |= {
        "member": member,
        "online": online_members(club).exclude(pk__in=[user.pk, *blocked_by(user.pk)])[
            :_MOST_ONLINE
        ],
        "may_take_over": may_take_over(member),
        "tables": _describe_tables(club),
        "evenings": coming_tournaments(club.id)[:_MOST_TABLES],
        "week": week_table(club),
        "first_game": next(iter(offered_games())),
        "days_games": [game for game in offered_games().values() if game.over_days is not None],
        "results": _describe_results(member, _results_of(club).filter(is_struck=False)[:_RECENT]),
    }
    return render(request, "clubs/home.html", context)


@require_POST
@user_required(guests=True)
def play_now(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    club = find_membership(club_id, user).club
    if (game := offered_games().get(request.POST.get("game", ""))) is None:
        raise Http404
    seats, pace = usual_seats(game), "relaxed"
    if request.POST.get("pace") == DAYS:
        # It starts by itself only when it is full, and its host may not be there to start it.
        with_devices = club.members.filter(has_left=False, user__isnull=False).count()
        seats, pace = max(min(game.seats), min(seats, with_devices)), DAYS
    return redirect("table", create_table(user, game.key, seats, pace=pace, opened_for=club.id).id)


@fresh_page
@user_required(guests=True)
def results_page(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    member = find_membership(club_id, user)
    page = Paginator(_results_of(member.club), _RESULTS_A_PAGE).get_page(request.GET.get("page"))
    results = _describe_results(member, page)
    context = {"member": member, "club": member.club, "page": page, "results": results}
    return render(request, "clubs/results.html", context)


@require_POST
@user_required(guests=True)
def strike(request: HttpRequest, user: User, club_id: str, result_id: int) -> HttpResponse:
    strike_result(club_id, user, result_id, is_struck="restore" not in request.POST)
    return redirect("club-results", club_id)


def _results_of(club: Club) -> QuerySet[Result]:
    return club.results.order_by("-played_on", "-id").defer("rounds").prefetch_related("scores")


def _describe_results(reader: Member, results: Any) -> list[dict[str, Any]]:
    names = names_of(members_of(reader.club))
    return [
        {
            "result": result,
            "title": GAMES[result.game].title,
            "scores": [(names[score.member_id], score) for score in result.scores.all()],
            "author": names.get(result.author_id),
            "corrector": names.get(result.corrector_id),
            "may_correct": result.may_be_corrected_by(reader),
        }
        for result in results
    ]


def _describe_tables(club: Club) -> list[dict[str, Any]]:
    live = list(live_tables(club)[:_MOST_TABLES])
    seats = tables.seats_at([table.id for table in live])
    return [
        {
            "id": table.id,
            "title": GAMES[table.game].title,
            "is_open": table.status == Status.OPEN,
            "over_days": bool(table.turn_hours),
            "names": tables.names_of(seats[table.id]),
        }
        for table in live
    ]
