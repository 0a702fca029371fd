"""The address of the scripts' translations."""

from django import template
from django.utils.translation import get_language

from frontend import script_catalog

register = template.Library()


@register.simple_tag
def catalog_url() -> str:
    return script_catalog.catalog_url(get_language())
