"""How the apps above take part in challenges."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.dispatch import Signal


class Group(NamedTuple):
    """Some people who compare their scores, and can be sent a challenge together."""

    id: str
    name: str
    user_ids: QuerySet[Any, Any]


# Sent with `user`. Each answer is a list of the groups that they belong to.
groups_requested = Signal()
