"""A table's page, the log, and the pages that ask for a reason before they act."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from common.links import is_own_path
from common.pages import refusals_in
from games.engine.game import Json
from games.matches.models import FinishedMatch, Player
from games.matches.queries import rating_changes
from games.moderation import tables
from games.moderation.evidence import readable_lines, shown_lines
from games.moderation.log import entries_for
from games.moderation.roles import may_act_at, require_power_at, require_power_over
from games.moderation.shortening import shorten as shorten_entry
from games.moderation.undoing import matches_lost_to
from games.moderation.undoing import undo as undo_entry
from games.moderation.views.access import moderator_required, page_of, posted
from games.moderation.views.forms import ReasonForm, ShortenForm
from games.moderation.views.labels import describe_entries
from games.moderation.views.people import describe_tables
from games.tables.models import LIVE, Table
from games.tables.store.queries import find_table


@moderator_required
def table(request: HttpRequest, actor: User, table_id: str) -> HttpResponse:
    found = find_table(table_id)
    ending, voiding = ReasonForm(posted(request, "end")), ReasonForm(posted(request, "void"))
    for form, act in ((ending, tables.end_table), (voiding, tables.void_match)):
        if form.is_valid():
            require_power_at(actor, found)
            with refusals_in(form):
                act(actor, found, form.cleaned_data["reason"])
                messages.success(request, gettext("Done. The players have been told."))
                return redirect(request.path)
    match = FinishedMatch.objects.filter(pk=found.pk).defer("record").first()
    page = page_of(request, readable_lines(actor).filter(table=found).order_by("-pk"), 100)
    may_act, counts = may_act_at(actor, found), match and match.counts and not match.voided
    context = {
        "table": describe_tables([found])[0] | {"seq": found.seq},
        "seats": _seats_of(found),
        "match": match,
        "may_act": may_act,
        "page": page,
        "lines": shown_lines(page)[::-1],
        "history": describe_entries(entries_for(actor).filter(table=found)[:20]),
        "ending": ending if may_act and (found.status in LIVE or ending.is_bound) else None,
        "voiding": voiding if may_act and (counts or voiding.is_bound) else None,
    }
    return render(request, "moderation/table.html", context)


@moderator_required
def hide(request: HttpRequest, actor: User, pk: int) -> HttpResponse:
    line = get_object_or_404(readable_lines(actor), pk=pk)
    require_power_over(actor, line.user)
    context = {"title": gettext("Hide the line"), "lines": shown_lines([line])}
    return with_reason(request, lambda reason: tables.hide_line(actor, line, reason), context)


@moderator_required
def undo(request: HttpRequest, actor: User, pk: int) -> HttpResponse:
    entry = get_object_or_404(entries_for(actor), pk=pk)
    context = {"title": gettext("Undo the decision"), "history": describe_entries([entry])}

    def act(reason: str) -> None:
        undo_entry(actor, pk, reason)
        if matches_lost_to(entry):
            text = gettext("The player has forfeited matches. They are listed with the decision.")
            messages.warning(request, text)

    return with_reason(request, act, context)


@moderator_required
def shorten(request: HttpRequest, actor: User, pk: int) -> HttpResponse:
    entry = get_object_or_404(entries_for(actor), pk=pk)
    form = ShortenForm(entry, posted(request))

    def act(reason: str) -> None:
        shorten_entry(actor, pk, reason, timedelta(hours=form.cleaned_data["hours"]))

    context = {"title": gettext("Shorten the sanction"), "history": describe_entries([entry])}
    return with_reason(request, act, context, form)


@moderator_required
def log(request: HttpRequest, actor: User) -> HttpResponse:
    page = page_of(request, entries_for(actor))
    return render(request, "moderation/log.html", {"page": page, "history": describe_entries(page)})


def _seats_of(table: Table) -> list[Json]:
    """A table's seats, each with its result and rating change once there is one."""
    results = {one.seat: one for one in Player.objects.filter(match_id=table.pk)}
    changes = rating_changes([table.pk])
    return [
        {
            "user": seat.user,
            "bot_name": seat.bot_name,
            "result": results.get(seat.number),
            "change": changes.get((table.pk, seat.user_id)),
        }
        for seat in table.seats.select_related("user")
    ]


def with_reason(
    request: HttpRequest,
    act: Callable[[str], object],
    context: Json,
    form: ReasonForm | None = None,
) -> HttpResponse:
    back = request.GET.get("next", "")
    if not is_own_path(back):
        back = reverse("moderation:log")
    if (form := form or ReasonForm(posted(request))).is_valid():
        with refusals_in(form):
            act(form.cleaned_data["reason"])
            messages.success(request, gettext("Done. Those concerned have been told."))
            return redirect(back)
    return render(request, "moderation/reason.html", context | {"form": form, "back": back})
