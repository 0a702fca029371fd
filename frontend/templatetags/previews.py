"""The Open Graph tags of a page."""

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from common.links import public_url
from frontend.previews import Preview

register = template.Library()


@register.simple_tag
def open_graph(request: HttpRequest, own: Preview | None) -> SafeString:
    """Write the page's own preview, or else the site's."""
    shown = own or Preview(
        "Rävspel", gettext("Card games with friends and bots, right in the browser.")
    )
    tags = {
        "type": "website",
        "site_name": "Rävspel",
        "title": shown.title,
        "description": shown.line,
        "image": public_url(request, static(f"art/previews/{shown.game or 'site'}.png")),
        "image:width": 1200,
        "image:height": 630,
    }
    if own:
        tags["url"] = public_url(request, request.get_full_path())
    return format_html_join("\n", '<meta property="og:{}" content="{}">', tags.items())
