"""A score on a page, written as the table and the score pad write it."""

from django import template

register = template.Library()


@register.filter
def with_minus_sign(score: int) -> str:
    return str(score).replace("-", "\N{MINUS SIGN}")
