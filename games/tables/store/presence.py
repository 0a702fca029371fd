"""Stores servers' heartbeats, who is connected, and players' arrivals, taps and `no_throw`.

A server's heartbeat lets its presences expire, and tells an outage from a slow player.
"""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games.tables.models import Presence, Seat, Server, Status, Table
from games.tables.state.paces import CLOCKED
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, update_timing
from games.tables.store.notify import bump_revision
from games.tables.store.queries import special_terms_of

OUTAGE = timedelta(seconds=2.5)
DEAD = timedelta(seconds=10)


class Visitors(Struct, frozen=True):
    """Those who have sockets to one table on one server."""

    users: list[int] = []
    on_pages: list[int] = []
    strangers: int = 0


class Heartbeat(Struct, frozen=True):
    was_unknown: bool  # and so has no presences stored
    alone: bool


def site_is_up() -> bool:
    """Whether any web server has had a heartbeat just now."""
    return Server.objects.filter(seen_at__gt=timezone.now() - OUTAGE).exists()


def store_heartbeat(server_id: UUID) -> Heartbeat:
    """Store that this server lives, and forget the servers that have died."""
    seen = dict(Server.objects.values_list("id", "seen_at"))
    if all(seen_at <= timezone.now() - OUTAGE for seen_at in seen.values()):
        _restart_clocks()
    now = timezone.now()
    known = Server.objects.filter(id=server_id).update(seen_at=now)
    if not known:
        Server.objects.create(id=server_id, seen_at=now)
    seen.pop(server_id, None)
    if any(seen_at < now - DEAD for seen_at in seen.values()):
        for dead in Server.objects.filter(seen_at__lt=now - DEAD).values_list("id", flat=True):
            forget_server(dead)
    return Heartbeat(was_unknown=not known, alone=not seen)


def forget_server(server_id: UUID) -> None:
    tables = Presence.objects.filter(server_id=server_id).values_list("table_id", flat=True)
    store_visitors(server_id, dict.fromkeys(tables, Visitors()))
    Server.objects.filter(id=server_id).delete()


@transaction.atomic
def store_visitors(server_id: UUID, visitors: Mapping[str, Visitors]) -> None:
    tables = Table.objects.filter(id__in=visitors).order_by("id").select_for_update(no_key=True)
    for table in tables.only("status", "timing"):
        here = visitors[table.id]
        stored = Presence.objects.filter(server_id=server_id, table=table)
        earlier: list[int] = stored.values_list("users", flat=True).first() or []
        stored.delete()
        if here.users or here.strangers:
            Presence.objects.create(
                server_id=server_id,
                table=table,
                users=here.users,
                on_pages=here.on_pages,
                strangers=here.strangers,
            )
        seats = Seat.objects.filter(table=table, user_id__in={*earlier, *here.users})
        any_seated = seats.update(seen_at=timezone.now())
        between_rounds = table.status == Status.PLAYING and Timing.read(table.timing).wait == "deal"
        if any_seated and between_rounds:
            # The deal may have been waiting for somebody who has now gone, or come.
            with edit_table(table.id):
                pass
        else:
            bump_revision([table.id])


@transaction.atomic
def _restart_clocks() -> None:
    """Give every clock its full time again after an outage, before the first heartbeat."""
    running = Table.objects.filter(status=Status.PLAYING, paused=False, due_at__isnull=False)
    for found in running.order_by("id").defer("checkpoint", "timing"):
        if found.pace in CLOCKED or special_terms_of(found).time_limits:
            with edit_table(found.id) as table:
                update_timing(table, Timing.restarted)


def mark_arrived(table_id: str, seats: Iterable[int]) -> None:
    """Store that these seats' owners have come. Call it before they are shown a card."""
    Seat.objects.filter(table_id=table_id, number__in=seats).update(arrived=True)


@transaction.atomic
def mark_by_token(table_id: str, seats: Iterable[int]) -> None:
    """Store that these seats were opened with a token, so a program may have advised them."""
    bump_revision([table_id])
    Seat.objects.filter(table_id=table_id, number__in=seats).update(by_token=True)


def tap_score_sheet(table_id: str, user_id: int, seq: int) -> None:
    """Store that the user has read the score sheet that was shown at seq."""
    with edit_table(table_id) as table:
        seat = table.seats.filter(user_id=user_id).first()
        if seat and table.seq == seq:
            tapped = Timing.read(table.timing).tapped | {seat.number}
            update_timing(table, lambda timing, now: replace(timing, tapped=tapped, person_at=now))


def store_no_throw(table_id: str, target_at: float) -> None:
    """Store that the table's only person lets the target go that was laid at `target_at`."""
    with edit_table(table_id) as table:
        if (timing := Timing.read(table.timing)).target_at == target_at:
            update_timing(table, lambda _, now: replace(timing, no_throw_at=now, person_at=now))
