"""Draws a player's face. It is hidden from screen readers: the name beside it tells."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.faces import NEUTRAL, Look, look_of, look_of_seat
from accounts.models import User

register = template.Library()


@register.simple_tag
def face(player: Any) -> SafeString:
    """The face of a user, or of a seat: its row, its result, its snapshot or its JSON."""
    return _draw(_look_of(player))


@register.simple_tag
def animal(key: str) -> SafeString:
    """A face in the colour of the element around it."""
    return _draw(Look(key, ""))


def _look_of(player: Any) -> Look:
    if not player:
        return NEUTRAL
    if isinstance(player, User):
        return look_of(player)
    if isinstance(player, Mapping):
        return Look(player.get("face", NEUTRAL.face), player.get("colour", NEUTRAL.colour))
    return look_of_seat(player) if hasattr(player, "bot_name") else Look(player.face, player.colour)


def _draw(look: Look) -> SafeString:
    return format_html(
        '<svg class="face" data-animal="{face}" data-colour="{colour}" aria-hidden="true">'
        '<use href="{sprite}#face-{face}"/></svg>',
        sprite=static("art/faces.svg"),
        **look._asdict(),
    )
