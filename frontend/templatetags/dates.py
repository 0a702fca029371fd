"""A date on a page. `partials/moment.html` writes it in the same way, with its time."""

from datetime import date

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html

register = template.Library()


@register.filter
def local_date(value: date) -> str:
    """Write a day, or a moment's day, for `js/pages/local-times.js` to put in the reader's way."""
    text = date_format(value, "j M Y")
    return format_html('<time data-local="date" datetime="{}">{}</time>', value.isoformat(), text)
