"""Inviting a player by name, from a waiting room."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.models import User
from accounts.visits import visitor_of
from common.pages import add_refusal, form_page
from common.refusals import Refusal
from games.lobby import invitations
from games.lobby.views.forms import InviteForm
from games.tables.models import Table
from games.tables.store.queries import find_table
from games.tables.terms import circle_of, seat_of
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
    picked = re.fullmatch("[0-9]{1,18}", request.POST.get("person", ""))
    form = InviteForm(request.POST if request.method == "POST" else None)
    form.fields["player"].required = not picked
    if form.is_valid():
        try:
            person = int(picked[0]) if picked else None
            invitations.invite(table_id, user, form.cleaned_data["player"], person=person)
            form = InviteForm()
        except Refusal as refusal:
            add_refusal(form, refusal, "player")
    context = _context(table, user, form)
    return render(request, "lobby/invite.html" if only_panel else "lobby/invite_page.html", context)


def invite_panel(request: HttpRequest, table: Table, **_: Any) -> str:
    """Render the waiting room's panel for inviting a player."""
    context = _context(table, require_user(request), InviteForm())
    return render_to_string("lobby/invite_panel.html", context, request)


def _context(table: Table, user: User, form: InviteForm) -> dict[str, Any]:
    suggested, invited = invitations.suggest_people(table, user), invitations.invited_to(table)
    if (circle := circle_of(table, user)) and not circle.includes_user:
        invited = invited.filter(sender=user)
    names = invitations.names_known_to(user, suggested)
    return {
        "table": table,
        "form": form,
        "suggested": [(person, names[person.pk]) for person in suggested],
        "invited": invitations.name_recipients(invited),
    }
