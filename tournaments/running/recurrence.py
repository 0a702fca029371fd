"""When a series meets. It keeps to the wall clock of its time zone."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil import rrule

from tournaments.models import Repeat, Tournament


def wall_time_exists(wall: datetime, zone: ZoneInfo) -> bool:
    """Whether the zone has this time, which it lacks when the clocks skip it in spring."""
    return wall.replace(tzinfo=zone).astimezone(UTC).astimezone(zone).replace(tzinfo=None) == wall


class LaterDate(NamedTuple):
    starts_at: datetime
    listed_as: datetime  # the time in its UID, which stays when the series is rescheduled


def later_dates(tournament: Tournament) -> Iterator[LaterDate]:
    """The dates that a series has after this one, up to its last."""
    if not tournament.repeats:
        return
    rule, last = rule_of(tournament), tournament.last_date
    starts = _times_after(rule, tournament.series_time)
    uid_times = _times_after(tournament.first_rule or rule, tournament.uid_time)
    # A series that has been moved back can meet a date that was cancelled.
    others = Tournament.objects.filter(series=tournament.series).exclude(id=tournament.id)
    taken = set(others.values_list("starts_at", flat=True)) if tournament.first_rule else set()
    for start in starts:
        if last and start.astimezone(ZoneInfo(rule["time_zone"])).date() > last:
            return
        if start not in taken:
            yield LaterDate(start, next(uid_times))


def rule_of(tournament: Tournament) -> dict[str, str]:
    """What decides a series' times, in the form that `first_rule` stores."""
    return {
        "repeat": tournament.repeat,
        "time_zone": tournament.series_terms.get("time_zone", tournament.time_zone),
        "start": tournament.series_starts_at.isoformat(),
    }


def _times_after(rule: dict[str, str], moment: datetime) -> Iterator[datetime]:
    """A rule's later times. A skipped time comes after the jump, and a doubled one once."""
    zone = ZoneInfo(rule["time_zone"])
    first = datetime.fromisoformat(rule["start"]).astimezone(zone).replace(tzinfo=None, fold=0)
    for wall in _rule(rule["repeat"], first):
        if (time := wall.replace(tzinfo=zone).astimezone(UTC)) > moment:
            yield time


def _rule(repeat: str, first: datetime) -> rrule.rrule:
    if repeat == Repeat.MONTHLY:
        # The second Thursday stays the second Thursday, and a fifth becomes the last.
        week = (first.day - 1) // 7 + 1
        day = rrule.weekdays[first.weekday()](week if week < 5 else -1)
        return rrule.rrule(rrule.MONTHLY, first, byweekday=day)
    # A first rule of `once` names the dates of a series that began as a single tournament.
    days = {Repeat.WEEKLY: 7, Repeat.FORTNIGHTLY: 14}.get(Repeat(repeat), 1)
    return rrule.rrule(rrule.DAILY, first, interval=days)
