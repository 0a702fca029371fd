"""Writing Unix seconds as a datetime, and as the API's text."""

from datetime import UTC, datetime


def as_datetime(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def iso_time(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return as_datetime(seconds).isoformat(timespec="milliseconds").replace("+00:00", "Z")
