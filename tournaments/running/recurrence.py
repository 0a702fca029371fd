"""When a series meets. It keeps to the wall clock of its time zone."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import rrule

from tournaments.models import Repeat, Tournament


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def wall_time_exists(wall: datetime, zone: ZoneInfo) -> bool:
    """Whether the zone has this time, which it lacks when the clocks skip it in spring."""
    return wall.replace(tzinfo=zone).astimezone(UTC).astimezone(zone).replace(tzinfo=None) == wall


def dates_after(tournament: Tournament, moment: datetime) -> Iterator[datetime]:
    """A series' later dates. A skipped time comes after the jump, and a doubled one once."""
    if not tournament.repeats:
        return
    zone = ZoneInfo(tournament.time_zone)
    first = tournament.series_starts_at.astimezone(zone).replace(tzinfo=None, fold=0)
    for wall in _rule(tournament.repeat, first):
        if (date := wall.replace(tzinfo=zone).astimezone(UTC)) > moment:
            yield date


def _rule(repeat: str, first: datetime) -> rrule.rrule:
    if repeat == Repeat.MONTHLY:
        # The second Thursday stays the second Thursday, and a fifth becomes the last.
        week = (first.day - 1) // 7 + 1
        day = rrule.weekdays[first.weekday()](week if week < 5 else -1)
        return rrule.rrule(rrule.MONTHLY, first, byweekday=day)
    days = {Repeat.DAILY: 1, Repeat.WEEKLY: 7, Repeat.FORTNIGHTLY: 14}[Repeat(repeat)]
    return rrule.rrule(rrule.DAILY, first, interval=days)
