"""Moving a seat to another device, such as by a link that works once."""

import hashlib
import re
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.sanctions import require_unbarred
from common.refusals import Forbidden, NotFound, Refusal
from games.tables.hosting import require_host
from games.tables.models import ID_PATTERN, LIVE, Seat, Status, Table
from games.tables.state.refusals import table_closed
from games.tables.state.seat_changes import SeatChangeKind
from games.tables.store.changes import add_seat_change, edit_table, update_timing
from games.tables.store.queries import find_table
from games.tables.terms import require_eligible, require_friendly, seat_of
from games.tables.turns.holidays import restart_without_holidays

LINK_LIFE = timedelta(hours=1)
_KEY = f"({ID_PATTERN})-[0-9a-f]+"


def make_seat_link(table_id: str, user: User, number: int) -> str:
    """Make a link to a person's seat, and return its key. Any earlier one stops working."""
    with transaction.atomic():
        table = find_table(table_id, lock=True)
        if table.status not in LIVE:
            raise table_closed()
        require_friendly(table)
        seat = table.seats.filter(number=number, bot="").first()
        if seat is None or seat.user != user:
            require_host(table, user)
        if seat is None:
            raise NotFound("no_such_player", gettext_noop("No person sits there."))
        key = f"{table.id}-{secrets.token_hex(16)}"
        seat.link_digest, seat.link_expires_at = _digest(key), timezone.now() + LINK_LIFE
        seat.save(update_fields=["link_digest", "link_expires_at"])
    return key


def find_seat_link(key: str) -> Seat:
    """The seat that a link leads to. Raises NotFound if it is used, old or made up."""
    if parts := re.fullmatch(_KEY, key):
        seat = (
            Seat.objects.filter(
                table_id=parts[1],
                table__status__in=LIVE,
                link_digest=_digest(key),
                link_expires_at__gt=timezone.now(),
            )
            .select_related("table", "user")
            .first()
        )
        if seat:
            return seat
    raise NotFound(
        "no_such_link",
        gettext_noop("This link has been used, or is too old. Ask the host for a new one."),
    )


def own_table_behind(key: str, user: User) -> str | None:
    """The id of the table that a link was made for, if the user has a seat there."""
    parts = re.fullmatch(_KEY, key)
    return parts[1] if parts and user.seats.filter(table_id=parts[1]).exists() else None


def claim_seat(key: str, user: User) -> Table:
    """Give the link's seat to the user. It keeps its name; its earlier device can only watch."""
    require_unbarred(user.pk)
    with edit_table(find_seat_link(key).table_id) as table:
        seat = find_seat_link(key)
        if seat.user != user and table.seats.filter(user=user).exists():
            raise Refusal(
                "already_seated",
                gettext_noop("This device already has a seat here. Open the link on the new one."),
            )
        require_eligible(table, user)
        _give_seat(table, seat, user)
    return table


def move_seats(tables: QuerySet[Table], earlier: User, user: User) -> None:
    """Give the user the other's seats at these unfinished tables, as their links would.

    A seat stays where the user has one already, so that nobody sees two hands. A resigned one
    stays too.
    """
    held = tables.filter(seats__user=earlier, status__in=LIVE).order_by("id")
    for table_id in list(held.values_list("id", flat=True)):
        with edit_table(table_id) as table, suppress(Forbidden):
            if table.status in LIVE and not table.seats.filter(user=user).exists():
                _give_seat(table, seat_of(table, earlier), user)


def _give_seat(table: Table, seat: Seat, user: User) -> None:
    earlier = seat.user
    assert earlier is not None
    # An account's result must not stand under the name of another account.
    if seat.name == user.name or (user.is_account and earlier.is_account):
        seat.kept_name, seat.named_after = "", None
    else:
        seat.kept_name = seat.name
        seat.named_after_id = seat.named_after_id or earlier.pk
    seat.user, seat.link_digest, seat.link_expires_at = user, "", None
    seat.seen_at = timezone.now()
    seat.save()
    if table.host_id == earlier.pk:
        table.host = user
    add_seat_change(table, SeatChangeKind.MOVED, seat.number)
    if table.status == Status.PLAYING:
        update_timing(table, lambda timing, now: timing.with_owner_back(seat.number, now))
    if earlier != user and earlier.holidays.exists():
        restart_without_holidays(table, seat.number)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
