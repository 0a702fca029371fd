"""Telling those who are elsewhere that their match has started."""

from collections.abc import Collection, Iterator
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import Kind
from accounts.notifications.notifying import ids_in_keys, notify
from common.database import fetch
from games.engine import GAMES
from games.tables.models import Presence, Status, Table


def alert_start(table: Table, started_by: int | None) -> None:
    """Notify everyone at a table but the user whose action has just started it."""
    people = table.seats.values_list("user_id", flat=True)
    notify(
        [user for user in people if user and user != started_by],
        Kind.START,
        key=f"start:{table.id}",
        url=reverse("table", args=[table.id]),
        write=lambda: (gettext("Your match has started!"), GAMES[table.game].title),
        actor_id=started_by,
    )


def outdated_starts(keys: Collection[str], **_: Any) -> Iterator[str | tuple[str, int]]:
    """The starts of matches that are over, and those that a player's program has seen.

    A page's socket proves nothing, since it may be that of a waiting room in a sleeping phone.
    """
    starts = ids_in_keys(keys, "start")
    playing = {table.id for table in fetch(Table, "id", starts) if table.status == Status.PLAYING}
    yield from (key for table_id, key in starts.items() if table_id not in playing)
    for presence in fetch(Presence, "table_id", playing):
        programs = set(presence.users) - set(presence.on_pages)
        yield from ((starts[presence.table_id], user) for user in programs)
