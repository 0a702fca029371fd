from typing import Any

from django import template

from games.lobby.invitations import invited_to
from games.lobby.views.forms import InviteForm
from games.tables.models import Table

register = template.Library()


@register.inclusion_tag("lobby/invite.html")
def invite_by_name(table: Table) -> dict[str, Any]:
    """For the waiting room, whose own app lies below this one."""
    return {"table": table, "form": InviteForm(), "invited": invited_to(table)}


@register.simple_tag(takes_context=True)
def page_link(context: template.RequestContext, name: str, number: int) -> str:
    """Turns the page of one list, and keeps the others' pages and the chosen game."""
    query = context.request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}#{name}"
