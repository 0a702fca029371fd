"""Filling and freeing the seats of a table that is locked."""

import time

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.reserved import BOT_NAMES
from common.refusals import Forbidden, Refusal
from games.bots import LEVELS
from games.tables.changes import show_again
from games.tables.models import Seat, Status, Table
from games.tables.refusals import table_closed, table_full
from games.tables.terms import (
    require_bots_allowed,
    require_eligible,
    require_room_for_another_table,
)
from games.tables.timing import Timing


def seat_person(table: Table, user: User) -> None:
    number = _free_number(table)
    if table.removed.filter(pk=user.pk).exists():
        raise Forbidden("removed", gettext_noop("The host has removed you from this table."))
    require_eligible(table, user)
    require_room_for_another_table(user)
    table.seats.create(number=number, user=user)
    _seats_changed(table)


def seat_bot(table: Table, level: str) -> None:
    if level not in LEVELS:
        raise Refusal("no_such_bot", gettext_noop("There is no bot of that level."))
    require_bots_allowed(table)
    table.seats.create(number=_free_number(table), bot=level, bot_name=free_bot_name(table))
    _seats_changed(table)


def free_seat(table: Table, seat: Seat) -> None:
    seat.delete()
    if seat.user_id == table.host_id:
        table.host_id = table.seats.filter(bot="").values_list("user_id", flat=True).first()
    if table.host_id is None:
        table.status = Status.CLOSED
    _seats_changed(table)


def _seats_changed(table: Table) -> None:
    start_if_full(table)
    # The match before this one shows who wants a rematch. It is locked after the commit, alone.
    earlier = list(Table.objects.filter(rematch=table).values_list("id", flat=True))
    transaction.on_commit(lambda: show_again(earlier))


def start_if_full(table: Table) -> None:
    table.timing = Timing().restarted(time.time()).write()
    if table.seats.count() == table.size:
        table.status, table.started_at = Status.PLAYING, timezone.now()


def _free_number(table: Table) -> int:
    if table.status == Status.CLOSED and not table.started_at:
        raise table_closed()
    free = set(range(table.size)) - set(table.seats.values_list("number", flat=True))
    if not free:
        raise table_full()
    return min(free)


def close_gaps(table: Table) -> None:
    for number, seat in enumerate(table.seats.all()):
        if seat.number != number:
            seat.number = number
            seat.save(update_fields=["number"])


def free_bot_name(table: Table) -> str:
    taken = set(table.seats.values_list("bot_name", flat=True))
    return next(name for name in BOT_NAMES if name not in taken)
