"""What the footer of every page asks about its visitor."""

from django import template
from django.apps import apps

from accounts.models import User
from common.database import models_with

register = template.Library()

# By name, since the app that has these models is above this one.
_WITH_MODERATORS = {"moderation.Message": "user_id", "moderation.Report": "reporter_id"}


@register.filter
def has_moderation_mail(visitor: User | None) -> bool:
    """Whether the visitor has had a message from the moderators, or has sent them a report."""
    columns = {apps.get_model(name): column for name, column in _WITH_MODERATORS.items()}
    return bool(visitor and models_with(visitor.pk, columns))
