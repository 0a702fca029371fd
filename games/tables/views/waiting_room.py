"""A table's address: its waiting room until it starts, and then the live table."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts.guests import ensure_user, rename_guest
from accounts.models import User
from accounts.notifications.notifying import cancel_start_pushes
from accounts.visits import visitor_of
from common.pages import error_page, fresh_page, refusals_in
from common.refusals import Refusal
from common.signals import collect
from games.engine import GAMES
from games.tables import seating
from games.tables.models import LIVE, Status, Table
from games.tables.sealing import wait_for_page
from games.tables.signals import page_context_requested
from games.tables.state.refusals import not_seated
from games.tables.store.names import drop_kept_names
from games.tables.store.notify import bump_revision
from games.tables.store.queries import find_table
from games.tables.terms import circle_of, may_see, require_visible
from games.tables.views.forms import NameForm, RenameForm, SettingsForm, chosen_pace
from games.tables.views.previews import match_preview
from games.tables.views.waiting_room_context import live_context, own_seat, page_context

_JUST_NOW = timedelta(minutes=1)


@fresh_page
@gzip_page
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(table_id)
    if isinstance(request.user, User):
        wait_for_page(table, request.user)
        if table.started_at and table.started_at > timezone.now() - _JUST_NOW:
            cancel_start_pushes(request.user, table.tournament or table.id)
    if table.started_at:
        require_visible(table, user := visitor_of(request))
        context = {"table": table, "game": GAMES[table.game], "circle": circle_of(table, user)}
        for more in collect(page_context_requested, table=table):
            context |= more
        return render(request, "tables/table.html", context | {"preview": match_preview(table)})
    if table.status != Status.OPEN:
        return error_page(
            request,
            410,
            gettext("This table is closed"),
            gettext("It closed before the match began. You can make a new one in one tap."),
        )
    return _render_room(request, table)


@fresh_page
def live_parts(request: HttpRequest, table_id: str) -> HttpResponse:
    """Render the parts that others can change, unless the page already shows them."""
    if not may_see(table := find_table(table_id), visitor_of(request)):
        return HttpResponseClientRefresh()  # the page of a visitor who has lost their seat
    context = live_context(request, table)
    if request.GET.get("shown") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, "tables/waiting_room/live.html", context)


@require_POST
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    form = NameForm(request.POST)
    if find_table(table_id).status == Status.OPEN and form.is_valid():
        with refusals_in(form):
            user = ensure_user(request, form.cleaned_data["name"])
            wait_for_page(seating.join_table(table_id, user), user)
            return redirect("table", table_id=table_id)
    table = find_table(table_id)
    if table.started_at and not own_seat(request, table):
        require_visible(table, visitor_of(request))
        return render(request, "tables/full.html", {"table": table}, status=409)
    return _render_room(request, table, name_form=form)


@require_POST
def rename(request: HttpRequest, table_id: str) -> HttpResponse:
    table, form = find_table(table_id), RenameForm(request.POST)
    if form.is_valid():
        user = require_user(request)
        with refusals_in(form):
            rename_guest(user, form.cleaned_data["name"])
            # The name may be unchanged, and yet differ from the one that a seat link brought.
            bump_revision(drop_kept_names(user))
            messages.success(request, gettext("Your name is saved."))
            return redirect("table", table_id=table_id)
    return _render_room(request, table, name_form=form)


@require_POST
def leave(request: HttpRequest, table_id: str) -> HttpResponse:
    # A second tap, or a page that is behind, finds nothing to leave.
    table = find_table(table_id)
    if own_seat(request, table) and table.status in LIVE:
        seating.leave_table(table_id, require_user(request))
    return redirect("home")


@require_POST
def change_seats(request: HttpRequest, table_id: str) -> HttpResponse:
    """Handle the host's buttons: add a bot, remove a player, or start."""
    table, error = find_table(table_id), ""
    try:
        # Once the match is on, a late tap on a cross would take a seat away for good.
        if table.status == Status.OPEN:
            table = _press_button(request, table)
    except Refusal as refusal:
        error = gettext(refusal.message)
    if request.headers.get("HX-Request"):
        answer = render(request, "tables/waiting_room/seating_error.html", {"seating_error": error})
        return trigger_client_event(answer, "table-changed")
    if error:
        return _render_room(request, table, seating_error=error)
    return redirect("table", table_id=table_id)


@require_POST
def change_settings(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(table_id)
    form, is_outdated = SettingsForm(table, request.POST), False
    # Refused seats must not keep the rest from being saved, since a friend may fill the table.
    if form.is_valid() or (form.refuses_only_size() and form.changes_terms()):
        size, options = form.cleaned_data.get("size"), form.options()
        with refusals_in(form):
            user = require_user(request)
            saved = seating.change_table(
                table_id, user, seats=size, options=options, **chosen_pace(form)
            )
            is_outdated = not options.items() <= saved.options.items()
    if request.headers.get("HX-Request"):
        answer = render(
            request, "tables/waiting_room/settings_answer.html", {"settings_form": form}
        )
        # A new pace has brought its own defaults, which the form must show.
        return trigger_client_event(answer, "settings-outdated") if is_outdated else answer
    if form.errors:
        return _render_room(request, table, settings_form=form)
    return redirect("table", table_id=table_id)


def _press_button(request: HttpRequest, table: Table) -> Table:
    user, pressed = require_user(request), request.POST
    if "bot" in pressed:
        return seating.add_bot(table.id, user, pressed["bot"])
    if "start" in pressed:
        if "pace" in pressed:
            _save_shown_settings(table, user, pressed)
        return seating.start_table(table.id, user)
    numbers = {str(number): number for number in range(table.size)}
    return seating.remove_player(table.id, user, numbers.get(pressed.get("remove", ""), table.size))


def _save_shown_settings(table: Table, user: User, shown: QueryDict) -> None:
    """Save the settings that came with a tap on Start, so that they are what is played."""
    form = SettingsForm(table, shown)
    del form.fields["size"]  # the match is for those who are here
    if not form.is_valid():
        message = gettext_noop("The match did not start: correct the marked setting first.")
        raise Refusal("bad_settings", message)
    seating.change_table(table.id, user, options=form.options(), **chosen_pace(form))


def _render_room(request: HttpRequest, table: Table, **answers: object) -> HttpResponse:
    if table.status != Status.OPEN:
        return redirect("table", table_id=table.id)
    context = page_context(request, table) | answers
    page = "waiting_room" if may_see(table, visitor_of(request)) else "door"
    return render(request, f"tables/{page}.html", context)


def require_user(request: HttpRequest) -> User:
    """The request's user. A visitor who has none can have no seat, and is refused."""
    if not isinstance(request.user, User):
        raise not_seated()
    return request.user
