from typing import Any

from django import template

from accounts.models import User

register = template.Library()

_SHOWN = 24


@register.inclusion_tag("tournaments/trophies.html", takes_context=True)
def trophies_of(context: template.RequestContext, player: User) -> dict[str, Any]:
    """For the profile, whose own app lies below this one."""
    won = player.entries.filter(place__lte=3).select_related("tournament")
    if context.request.user != player:
        won = won.filter(tournament__private=False)
    return {"trophies": won.order_by("place", "-tournament__ended_at")[:_SHOWN]}
