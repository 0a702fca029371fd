"""The servers' heartbeats, which tell an outage from a slow player and let presences expire.

Stored times are the wall clock's. When it steps, a server's last heartbeat looks far too old or too
new, and that is handled as an outage.
"""

import time
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games.tables.models import Presence, Seat, Server, Status, Table, in_session
from games.tables.signals import clock_stepped_back
from games.tables.state.paces import CLOCKED, DAYS, pace_named
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, update_timing
from games.tables.store.presence import Visitors, store_visitors
from games.tables.store.queries import special_terms_of, take_snapshot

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


def store_heartbeat(
    server_id: UUID, rested: float = 0, *, is_first: bool = False, disk_was_full: bool = False
) -> Heartbeat:
    """Store that this server lives, and forget the servers that have died.

    The `rested` seconds since its last heartbeat were no outage. A full disk is one, though it
    may have room for heartbeats when it has none for moves.
    """
    seen = dict(Server.objects.values_list("id", "seen_at"))
    # Read once, so that a step of the clock is either seen now or left for the next heartbeat.
    now = timezone.now()
    lately = now - OUTAGE - timedelta(seconds=rested)
    is_gap = not any(seen_at > lately for seen_at in seen.values())
    if disk_was_full or is_gap or _step_back(server_id, is_first, seen, now):
        # In one commit, so that of two servers that see the same gap, only one makes up for it.
        with transaction.atomic():
            now = _restart_clocks(server_id, is_first)
            known = _mark_seen(server_id, now)
    else:
        known = _mark_seen(server_id, now)
    seen.pop(server_id, None)
    if any(seen_at < now - DEAD for seen_at in seen.values()):
        for dead_id in Server.objects.filter(seen_at__lt=now - DEAD).values_list("id", flat=True):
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


def _step_back(
    server_id: UUID, is_first: bool, seen: dict[UUID, datetime], now: datetime
) -> timedelta | None:
    """How far the clock has stepped back since this server's last heartbeat, or its forerunner's.

    A living server's heartbeat from the future says only that its clock is another.
    """
    last = max(seen.values(), default=now) if is_first else seen.get(server_id, now)
    return last - now if last - now >= OUTAGE else None


def _restart_clocks(server_id: UUID, is_first: bool) -> datetime:
    """Give every clock its full time again after an outage, and return the time when it is done."""
    list(Server.objects.select_for_update(no_key=True).order_by("id"))
    # Read anew, since the server that held the lock may have added its row.
    seen = dict(Server.objects.values_list("id", "seen_at"))
    now, began = timezone.now(), time.monotonic()
    gap = now - max(seen.values(), default=now)
    if step := _step_back(server_id, is_first, seen, now):
        Server.objects.filter(seen_at__gt=now + OUTAGE / 2).update(seen_at=F("seen_at") - step)
        clock_stepped_back.send(None, by=step)
    spared_until = now + timedelta(seconds=pace_named(DAYS).after_outage)
    live = Table.objects.filter(in_session(), status__in=(Status.PLAYING, Status.OVER))
    over_days = Table.objects.filter(due_at__lt=spared_until, turn_hours__isnull=False)
    playing = over_days.filter(status=Status.PLAYING, paused=False)
    unfinished = [*live.defer("checkpoint"), *playing.defer("checkpoint")]
    for found in sorted(unfinished, key=lambda table: table.id):
        if found.turn_hours:
            _spare(found, spared_until.timestamp())
            continue
        is_running = found.status == Status.PLAYING and not found.paused
        has_clock = is_running and (found.pace in CLOCKED or special_terms_of(found).time_limits)
        if has_clock or _is_ahead(found, now) or (step and found.status == Status.OVER):
            with edit_table(found.id) as table:
                update_timing(table, Timing.restarted)
                if step:
                    _move_back(table, step)
                elif gap >= OUTAGE and table.cap_at and not (table.last_deal or table.preset):
                    table.cap_at += gap  # the time in which nobody could play
    # Not the wall clock again, since that would hide a step that came meanwhile.
    return now + timedelta(seconds=time.monotonic() - began)


def _spare(table: Table, until: float) -> None:
    """Keep a clock over days from running out before a time. It gets no more, as it is so long."""
    turn = pace_named(table.pace, table.turn_hours).turn
    # Most are due only for a reminder. A holiday can only add to this, so they need no query.
    if turn and Timing.read(table.timing).deadline(turn) >= until:
        return
    if (deadline := take_snapshot(table).deadline) and deadline < until:
        with edit_table(table.id) as locked:
            update_timing(locked, lambda timing, _: replace(timing, spared_until=until))


def _is_ahead(table: Table, now: datetime) -> bool:
    """Whether its waits begin in the future: the clock may step back while the site is off too."""
    timing = Timing.read(table.timing)
    return max(timing.moved_at, timing.since) > (now + OUTAGE).timestamp()


def _move_back(table: Table, step: timedelta) -> None:
    """Move the times of a locked table that `Timing.restarted` leaves alone."""
    now = timezone.now()
    Seat.objects.filter(table=table, seen_at__gt=now).update(seen_at=now)
    # A table that has started since the step has its cap by the new time already. A preset
    # table's is a time of day.
    if table.cap_at and table.cap_at - step > now and not table.preset:
        table.cap_at -= step
    if held_until := Timing.read(table.timing).held_until:
        held_until -= step.total_seconds()
        update_timing(table, lambda timing, _: replace(timing, held_until=held_until))
