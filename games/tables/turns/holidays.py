"""A player's holidays, in which their clocks over days stand still."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.sanctions import require_unbarred
from common.refusals import InvalidInput, Refusal
from common.times import site_day
from games.engine.game import Json
from games.tables.models import LIVE, Holiday, Seat, Status, Table
from games.tables.state.timing import Timing
from games.tables.store.changes import save_table, update_timing

DAYS_A_YEAR = 14
_DAY = timedelta(days=1)


def present_holiday(user: User) -> Holiday | None:
    return user.holidays.filter(ends_at__gt=timezone.now()).first()


def days_left(user: User) -> int:
    """A day that has begun counts whole, in the year in which its holiday started."""
    year = site_day().year
    taken = [one for one in user.holidays.all() if site_day(one.starts_at).year == year]
    return max(
        0, DAYS_A_YEAR - sum(math.ceil((one.ends_at - one.starts_at) / _DAY) for one in taken)
    )


def start_holiday(user: User, days: int) -> None:
    require_unbarred(user.pk)
    with _changing_clocks(user):
        if present_holiday(user):
            raise Refusal("on_holiday", gettext_noop("You are already on holiday."))
        if not 1 <= days <= days_left(user):
            message = gettext_noop("You do not have that many days of holiday left this year.")
            raise InvalidInput("too_many_days", message, "days")
        _store_holiday(user, days)


def end_holiday(user: User) -> None:
    """Come back early. The days that have not begun can be taken later."""
    with _changing_clocks(user):
        user.holidays.filter(ends_at__gt=timezone.now()).update(ends_at=timezone.now())


def hand_over_holidays(guest: User, account: User) -> None:
    """Go on with a guest's holiday on the account's own days.

    Its past holidays must not stop the clocks of the account's rated matches, so they are erased.
    The other clocks, which may have been the guest's, start afresh instead.
    """
    if not guest.holidays.exists():
        return
    with _changing_clocks(guest, account) as tables:
        seats = Seat.objects.filter(user__in=(guest, account), table__in=tables)
        own = dict(seats.values_list("table", "number"))
        for table in tables:
            restart_without_holidays(table, own[table.id])
        if (holiday := present_holiday(guest)) and not present_holiday(account):
            wanted = math.ceil((holiday.ends_at - timezone.now()) / _DAY)
            if days := min(wanted, days_left(account)):
                _store_holiday(account, days)
        erase_holidays(guest)


def restart_without_holidays(table: Table, seat: int) -> None:
    """Start afresh the wait at a locked table that a seat's holidays no longer lengthen."""
    stands_still = table.status == Status.OPEN or table.paused
    is_clocked = not table.rated and Timing.read(table.timing).waits_for(seat)
    if table.turn_hours and (stands_still or is_clocked):
        update_timing(table, Timing.restarted)


def export_holidays(user: User) -> list[Json]:
    return [dict(row) for row in user.holidays.order_by("pk").values("starts_at", "ends_at")]


def erase_holidays(user: User) -> None:
    user.holidays.all().delete()


def _store_holiday(user: User, days: int) -> None:
    now = timezone.now()
    user.holidays.create(starts_at=now, ends_at=now + days * _DAY)


@contextmanager
def _changing_clocks(*users: User) -> Iterator[list[Table]]:
    """Lock the users' tables over days for the block, and then have their clocks set anew."""
    seats = Seat.objects.filter(user__in=users, table__turn_hours__isnull=False)
    live = Table.objects.filter(id__in=seats.values("table"), status__in=LIVE).order_by("id")
    with transaction.atomic():
        tables = list(live.select_for_update(no_key=True))
        # So that two tabs cannot take the same days, also when there is no table to lock.
        list(User.objects.select_for_update(no_key=True).filter(pk=users[-1].pk))
        yield tables
        for table in tables:
            save_table(table)
