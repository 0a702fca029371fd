"""Pictures from the sprites. They are hidden from screen readers: the text beside them tells."""

from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

SHARED_SPRITE = "art/sprite.svg"


@register.simple_tag
def symbol(name: str, css_class: str = "symbol") -> SafeString:
    return _picture(SHARED_SPRITE, name, css_class)


@register.simple_tag
def card(game: str, face: int | str) -> SafeString:
    return _picture(_sprite_of(game), f"{game}-card-{face}", "card")


@register.simple_tag
def cards(game: str, faces: str) -> SafeString:
    """Several cards, with spaces between their faces: "2 2 5"."""
    return SafeString("".join(card(game, face) for face in faces.split()))


@register.simple_tag
def card_back(game: str) -> SafeString:
    return _picture(_sprite_of(game), "card-back", "card")


@cache
def _sprite_of(game: str) -> str:
    """A game's own sprite if it has one, so that a table loads no other game's cards."""
    own = f"art/{game}.svg"
    return own if finders.find(own) else SHARED_SPRITE


def _picture(sprite: str, name: str, css_class: str) -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        css_class,
        static(sprite),
        name,
    )
