"""Stores who is connected, and players' arrivals, looks, taps and `no_throw`."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict, replace

from common.database import fetch
from games.tables.models import Presence, Seat, Status, Table
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, update_timing, wake_tables
from games.tables.store.notify import bump_revision, tables_topic


class Visitors(Struct, frozen=True):
    """Those who have sockets to one table on one server."""

    users: list[int] = []
    on_pages: list[int] = []
    strangers: int = 0


@transaction.atomic
def store_visitors(server_id: UUID, visitors: Mapping[str, Visitors]) -> None:
    locked = Table.objects.filter(id__in=visitors).order_by("id").select_for_update(no_key=True)
    tables = list(locked.values_list("id", "status", "timing", "pace"))
    here = {table_id: visitors[table_id] for table_id, *_ in tables}
    earlier = [one for one in fetch(Presence, "table_id", here) if one.server_id == server_id]
    if earlier:
        Presence.objects.filter(pk__in=[one.pk for one in earlier]).delete()
    Presence.objects.bulk_create(
        Presence(server_id=server_id, table_id=table_id, **asdict(one))
        for table_id, one in here.items()
        if one.users or one.strangers
    )
    seen = {(one.table_id, user) for one in earlier for user in one.users}
    seen |= {(table_id, user) for table_id, one in here.items() for user in one.users}
    all_seats = fetch(Seat, "table_id", here)
    seats = [one for one in all_seats if (one.table_id, one.user_id) in seen]
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(seen_at=timezone.now())
    timings = {table_id: Timing.read(timing) for table_id, _, timing, _ in tables}
    # Nobody else's coming or going brings a first deal nearer while a page is still on its way.
    seated_at = {seat.table_id for seat in seats} - {
        seat.table_id
        for seat in all_seats
        if seat.user_id in timings[seat.table_id].loading and not seat.arrived
    }
    # The deal may have been waiting for somebody who has now gone, or come.
    between_rounds = {
        table_id: pace
        for table_id, status, _, pace in tables
        if table_id in seated_at and status == Status.PLAYING and timings[table_id].wait == "deal"
    }
    if between_rounds:
        wake_tables(between_rounds)
    others = here.keys() - between_rounds.keys()
    Table.objects.filter(id__in=others).update(revision=F("revision") + 1)
    tables_topic.publish(list(others))


def mark_arrived(table_id: str, seats: Iterable[int]) -> None:
    """Store that these seats' owners have come. Call it before they are shown a card."""
    Seat.objects.filter(table_id=table_id, number__in=seats).update(arrived=True)


def mark_looked(table_id: str, seat: int) -> None:
    """Store that the seat's owner has their turn on screen, and so need not be told of it."""
    Seat.objects.filter(table_id=table_id, number=seat).update(looked_at=timezone.now())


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
