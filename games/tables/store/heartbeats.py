"""The servers' heartbeats, which tell an outage from a slow player and let presences expire.

Stored times are the wall clock's. When it steps, every heartbeat looks far too old or too new, and
that is handled as an outage.
"""

import time
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games.tables.models import Presence, Seat, Server, Status, Table
from games.tables.signals import clock_stepped_back
from games.tables.state.paces import CLOCKED
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, update_timing
from games.tables.store.presence import Visitors, store_visitors
from games.tables.store.queries import special_terms_of

OUTAGE = timedelta(seconds=2.5)
DEAD = timedelta(seconds=10)
_SOON = timedelta(minutes=1)


class Heartbeat(Struct, frozen=True):
    was_unknown: bool  # and so has no presences stored
    alone: bool
    is_needed: bool  # every second, since a table is due soon


def site_is_up() -> bool:
    """Whether any web server has had a heartbeat just now."""
    now = timezone.now()
    return Server.objects.filter(seen_at__range=(now - OUTAGE, now + OUTAGE)).exists()


def store_heartbeat(server_id: UUID, rested: float = 0, disk_was_full: bool = False) -> Heartbeat:
    """Store that this server lives, and forget the servers that have died.

    The `rested` seconds since its last heartbeat were no outage. A full disk is one, though it
    may have room for heartbeats when it has none for moves.
    """
    seen = dict(Server.objects.values_list("id", "seen_at"))
    # Read once, so that a step of the clock is either seen now or left for the next heartbeat.
    now = timezone.now()
    lately = now - OUTAGE - timedelta(seconds=rested)
    if disk_was_full or not any(lately < seen_at < now + OUTAGE for seen_at in seen.values()):
        # In one commit, so that of two servers that see the same gap, only one makes up for it.
        with transaction.atomic():
            now = _restart_clocks()
            known = _mark_seen(server_id, now)
    else:
        known = _mark_seen(server_id, now)
    seen.pop(server_id, None)
    if any(abs(now - seen_at) > DEAD for seen_at in seen.values()):
        dead = Server.objects.exclude(seen_at__range=(now - DEAD, now + DEAD))
        for dead_id in dead.values_list("id", flat=True):
            forget_server(dead_id)
    is_needed = Table.objects.filter(due_at__lt=now + _SOON).exists()
    return Heartbeat(was_unknown=not known, alone=not seen, is_needed=is_needed)


def forget_server(server_id: UUID) -> None:
    tables = Presence.objects.filter(server_id=server_id).values_list("table_id", flat=True)
    store_visitors(server_id, dict.fromkeys(tables, Visitors()))
    Server.objects.filter(id=server_id).delete()


def _mark_seen(server_id: UUID, now: datetime) -> bool:
    """Store the server's heartbeat, and return whether it had one before."""
    if not (known := Server.objects.filter(id=server_id).update(seen_at=now)):
        Server.objects.create(id=server_id, seen_at=now)
    return bool(known)


def _restart_clocks() -> datetime:
    """Give every clock its full time again after an outage, and return the time when it is done."""
    list(Server.objects.select_for_update(no_key=True).order_by("id"))
    # Read anew, since the server that held the lock may have added its row.
    latest = Server.objects.aggregate(at=Max("seen_at"))["at"]
    now, began = timezone.now(), time.monotonic()
    step = (latest or now) - now
    if stepped_back := step >= OUTAGE:
        Server.objects.update(seen_at=F("seen_at") - step)
        clock_stepped_back.send(None, by=step)
    unfinished = Table.objects.filter(due_at__isnull=False).order_by("id")
    for found in unfinished.exclude(status=Status.OPEN).defer("checkpoint"):
        is_running = found.status == Status.PLAYING and not found.paused
        has_clock = is_running and (found.pace in CLOCKED or special_terms_of(found).time_limits)
        if has_clock or (stepped_back and _is_ahead(found, now)):
            with edit_table(found.id) as table:
                update_timing(table, Timing.restarted)
                if stepped_back:
                    _move_back(table, step)
                elif step <= -OUTAGE and table.cap_at and not table.last_deal:
                    table.cap_at -= step  # later, by the time in which nobody could play
    # Not the wall clock again, since that would hide a step that came meanwhile.
    return now + timedelta(seconds=time.monotonic() - began)


def _is_ahead(table: Table, now: datetime) -> bool:
    timing = Timing.read(table.timing)
    return table.status == Status.OVER or max(timing.moved_at, timing.since) > now.timestamp()


def _move_back(table: Table, step: timedelta) -> None:
    """Move the times of a locked table that `Timing.restarted` leaves alone."""
    now = timezone.now()
    Seat.objects.filter(table=table, seen_at__gt=now).update(seen_at=now)
    # A table that has started since the step has its cap by the new time already.
    if table.cap_at and table.cap_at - step > now:
        table.cap_at -= step
    if held_until := Timing.read(table.timing).held_until:
        held_until -= step.total_seconds()
        update_timing(table, lambda timing, _: replace(timing, held_until=held_until))
