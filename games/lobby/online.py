"""Who has a page of the site open."""

from collections.abc import Set
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.lobby.models import Visit
from games.tables.models import Server
from games.tables.store.presence import DEAD


def online_users() -> QuerySet[User]:
    visits = Visit.objects.filter(server__seen_at__gt=timezone.now() - DEAD)
    return User.objects.filter(pk__in=visits.values("user_id"), is_deleted=False)


def store_visits(server_id: UUID, user_ids: Set[int]) -> None:
    """Make the server's stored visits these. Nothing is written if they are already."""
    visits = Visit.objects.filter(server_id=server_id)
    stored = set(visits.values_list("user_id", flat=True))
    # A server is unknown until its first heartbeat, and after it was taken for dead.
    if stored == user_ids or not Server.objects.filter(id=server_id).exists():
        return
    with transaction.atomic():
        visits.filter(user_id__in=stored - user_ids).delete()
        come = User.objects.filter(pk__in=user_ids - stored).values_list("pk", flat=True)
        Visit.objects.bulk_create(Visit(server_id=server_id, user_id=user) for user in come)
