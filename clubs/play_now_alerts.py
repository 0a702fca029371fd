"""Telling a club's members, wherever they are, that one of them wants to play."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Kind, Notification
from accounts.notifications.notifying import ids_in_keys, notify
from clubs.models import Member
from games.engine import GAMES
from games.tables.models import Status, Table

# So that nobody can keep a whole club's phones ringing.
_BETWEEN_CALLS = timedelta(minutes=10)
_LIFETIME_OVER_DAYS = timedelta(days=7)


def alert_members(table: Table, caller: Member) -> None:
    since = timezone.now() - _BETWEEN_CALLS * settings.TIME_SCALE
    called = Notification.objects.filter(kind=Kind.CLUB, actor=table.host_id, created_at__gt=since)
    others = caller.club.members.filter(has_left=False).exclude(pk=caller.pk)
    others = others.exclude(user__in=called.values("user"))

    def write() -> tuple[str, str]:
        named = {"name": caller.name, "game": GAMES[table.game].title}
        return caller.club.name, gettext("%(name)s wants to play %(game)s") % named

    notify(
        [user for user in others.values_list("user_id", flat=True) if user],
        Kind.CLUB,
        key=f"club:{table.id}",
        url=reverse("table", args=[table.id]),
        write=write,
        actor_id=table.host_id,
        # Such a table waits for those who are asleep, or whose phone is off.
        lifetime=_LIFETIME_OVER_DAYS if table.turn_hours else None,
    )


def prolong_alerts(table: Table) -> None:
    """Keep the calls that quiet hours hold back, now that their table is played over days."""
    members = Member.objects.filter(club__tables__table=table).values("user")
    calls = Notification.objects.filter(user__in=members, key=f"club:{table.id}")
    calls.update(expires_at=timezone.now() + _LIFETIME_OVER_DAYS)


def outdated_calls(readers: Mapping[str, set[int]], **_: Any) -> set[tuple[str, int]]:
    """The calls to tables that are no longer open, and to those who have sat down or left."""
    keys = ids_in_keys(readers, "club")
    outdated = {(key, user) for key in keys.values() for user in readers[key]}
    for table in Table.objects.filter(id__in=keys, status=Status.OPEN):
        members = Member.objects.filter(club__tables__table=table, has_left=False)
        wanted = members.exclude(user__seats__table=table).values_list("user_id", flat=True)
        outdated -= {(keys[table.id], user) for user in wanted}
    return outdated
