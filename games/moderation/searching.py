"""Finding people and tables by what the staff type."""

import re

from django.db.models import Q, QuerySet

from accounts.models import User
from common.spelling import lookalike_key, spelling_key
from games.moderation.models import KeptName


def users_named(text: str) -> QuerySet[User]:
    """The accounts and guests with this text in their name, or in an earlier one."""
    earlier = KeptName.objects.filter(name__icontains=text).values("user")
    named = Q(name_key__contains=spelling_key(text)) | Q(pk__in=earlier)
    if shape := lookalike_key(text):
        named |= Q(name_shape__contains=shape) | Q(guest_shape__contains=shape)
    return User.objects.filter(named)


def table_ids_in(text: str) -> list[str]:
    """What may be a table's id in a text, such as a pasted link."""
    return re.findall("[0-9a-z]{12}", text.lower())
