"""Inviting a player by name, from a waiting room."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.visits import visitor_of
from common.pages import add_refusal, form_page
from common.refusals import Refusal
from games.lobby import invitations
from games.lobby.views.forms import InviteForm
from games.tables.models import Table
from games.tables.store.queries import find_table
from games.tables.terms import seat_of
from games.tables.views.waiting_room import require_user


@form_page
def invite(request: HttpRequest, table_id: str) -> HttpResponse:
    table, only_panel = find_table(table_id), request.headers.get("HX-Request")
    visitor = visitor_of(request)
    is_seated = visitor is not None and table.seats.filter(user=visitor).exists()
    if only_panel and request.method == "GET" and not is_seated:
        # A page may refresh its panel as it is being left, or before it has its new cookie.
        return HttpResponse(status=204)
    user = require_user(request)
    seat_of(table, user)
    form = InviteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            invitations.invite(table_id, user, form.cleaned_data["player"])
            form = InviteForm()
        except Refusal as refusal:
            add_refusal(form, refusal, "player")
    context = {"table": table, "form": form, "invited": invitations.invited_to(table)}
    return render(request, "lobby/invite.html" if only_panel else "lobby/invite_page.html", context)


def invite_panel(request: HttpRequest, table: Table, **_: Any) -> str:
    """Render the waiting room's panel for inviting a player."""
    context = {"table": table, "form": InviteForm(), "invited": invitations.invited_to(table)}
    return render_to_string("lobby/invite_panel.html", context, request)
