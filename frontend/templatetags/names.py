from django import template
from django.template.defaultfilters import stringfilter

from accounts.names import translated_name

register = template.Library()
register.filter("translated_name", stringfilter(translated_name))
