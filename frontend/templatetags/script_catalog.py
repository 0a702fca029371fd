"""The address of the scripts' translations."""

from django import template

from frontend.script_catalog import catalog_url

register = template.Library()
register.simple_tag(catalog_url)
