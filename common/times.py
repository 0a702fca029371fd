"""Reading a time that someone has typed, writing Unix seconds, and the site's day."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.utils import timezone

_TIME = re.compile(
    r"""
    (?: (?P<year>\d{4}) - (?P<month>\d\d?) - (?P<day>\d\d?)
      | (?P<iso_day> \d{8} | \d{4} -? W\d\d (?: -?\d )? ) )
    (?:
        (?: T | ,?\s+ (?:kl\.?\s*)? )
        (?P<hour> \d\d | \d(?=[:.]) )
        (?:
            (?P<mark>[:.]?) (?P<minute>\d\d)
            (?: (?P=mark) (?P<second>\d\d) (?P<fraction>[.,]\d+)? )?
        )?
        \s* (?P<offset> Z | [+-]\d\d (?: :?[0-5]\d )? )?
    )?
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_OFFSETS = (timedelta(hours=-12), timedelta(hours=14))


def read_time(text: str, *, allow_date: bool = False) -> datetime:
    """Read a time in ISO 8601, or with the Swedish dot: `2027-03-04 19.30` is half past seven.

    It is naive if the text has no offset. With `allow_date`, a date alone is its midnight.
    Raises ValueError for anything else, such as `19.5`, `04/03/2027` or `19:00-21:00`.
    """
    found = _TIME.fullmatch(text.strip())
    if not found or not (found["hour"] or allow_date):
        raise ValueError("not a time")
    if found["iso_day"]:
        day = date.fromisoformat(found["iso_day"].upper())
    else:
        day = date(*map(int, found.group("year", "month", "day")))
    clock = ":".join((part or "").zfill(2) for part in found.group("hour", "minute", "second"))
    rest = (found["fraction"] or "") + (found["offset"] or "").upper()
    moment = datetime.fromisoformat(f"{day}T{clock}{rest}")
    if not _OFFSETS[0] <= (moment.utcoffset() or timedelta()) <= _OFFSETS[1]:
        raise ValueError("no place has that offset")
    return moment


def as_datetime(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def iso_time(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return as_datetime(seconds).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def site_day(moment: datetime | None = None) -> date:
    """The day of a moment in the site's time zone, or today there."""
    return timezone.localdate(moment, settings.SITE_TIME_ZONE)


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
