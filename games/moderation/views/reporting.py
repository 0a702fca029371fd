"""The pages that take a report. The table's scripts post to them too."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.names import find_account, translated_name
from accounts.views.access import user_required
from common.pages import Page, add_refusal
from common.refusals import Refusal
from games.engine import GAMES
from games.moderation import reporting
from games.moderation.evidence import line_text, readable_lines
from games.moderation.models import Ground
from games.moderation.views.access import posted
from games.moderation.views.forms import ReportForm
from games.tables.store.queries import shown_name_of
from games.tables.terms import find_visible_table


def _for_reporters(page: Page) -> Page:
    return user_required(guests=True)(require_http_methods(["GET", "HEAD", "POST"])(page))


@_for_reporters
def player(request: HttpRequest, user: User, name: str) -> HttpResponse:
    if (subject := find_account(name)) is None:
        raise Http404
    return handle_report(request, user, {"name": translated_name(subject.name)}, subject=subject)


@_for_reporters
def seat(request: HttpRequest, user: User, table_id: str, number: int) -> HttpResponse:
    table = find_visible_table(table_id, user)
    subject = get_object_or_404(User, seats__table=table, seats__number=number)
    shown = {"name": translated_name(shown_name_of(table.seats.get(number=number)))}
    return handle_report(request, user, shown, subject=subject, table=table)


@_for_reporters
def line(request: HttpRequest, user: User, table_id: str, pk: int) -> HttpResponse:
    table = find_visible_table(table_id, user)
    said = get_object_or_404(readable_lines(user), table=table, pk=pk, hidden=False)
    shown = {"name": said.user.name, "quote": line_text(said.text, said.phrase)}
    return handle_report(request, user, shown, line=said)


@_for_reporters
def match(request: HttpRequest, user: User, table_id: str) -> HttpResponse:
    table = find_visible_table(table_id, user)
    others = [(one, shown_name_of(one)) for one in table.seats.filter(bot="").exclude(user=user)]
    shown = {"title": GAMES[table.game].title, "others": others}
    return handle_report(request, user, shown, table=table)


def handle_report(
    request: HttpRequest, user: User, shown: dict[str, Any], **about: Any
) -> HttpResponse:
    form = ReportForm(posted(request))
    if form.is_valid():
        try:
            reporting.report(user, **form.cleaned_data, **about)
        except Refusal as refusal:
            add_refusal(form, refusal)
    thanks = gettext("Thank you. A moderator will look at it, and you will hear when that is done.")
    if form.is_bound and not request.accepts("text/html"):
        errors = [str(error) for errors in form.errors.values() for error in errors]
        more = gettext("You can tell us more under “Messages from the moderators”.")
        message = " ".join(errors or [thanks, more])
        return JsonResponse({"sent": not errors, "message": message})
    if form.is_valid():
        messages.success(request, thanks)
        return redirect("standing")
    context = {"form": form, "grounds": Ground.choices, **shown}
    return render(request, "moderation/report.html", context)
