"""Pictures from the sprite. They are hidden from screen readers: the text beside them tells."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def symbol(name: str, css_class: str = "symbol") -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        css_class,
        static("art/sprite.svg"),
        name,
    )


@register.simple_tag
def card(game: str, number: int) -> SafeString:
    return symbol(f"{game}-card-{number}", "card")


@register.simple_tag
def card_back() -> SafeString:
    return symbol("card-back", "card")
