"""The recent errors of all the site's processes.

A process keeps its errors in memory until the database has taken them. So whoever logs one never
waits, and an error that is about the database or the disk is stored when that is mended.
"""

import threading
import time
from contextlib import suppress
from copy import copy
from datetime import timedelta
from typing import NoReturn

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from games.moderation.models import LoggedError

MOST_ERRORS = 100
KEPT = timedelta(days=14)
_PAUSE_SECONDS, _RETRY_SECONDS = 2, 30


class ErrorBuffer:
    """A process's errors that are not stored yet, with the repeats of each counted."""

    def __init__(self) -> None:
        self._errors: dict[str, LoggedError] = {}
        # Reentrant, since the garbage collector can log an error in the middle of `add`.
        self._lock = threading.RLock()
        self._has_errors = threading.Event()
        self._storing_thread: int | None = None

    def add(self, error: LoggedError) -> None:
        """Keep an error, unless it came of storing the others, which would never end."""
        if threading.get_ident() != self._storing_thread:
            self._keep(error)

    def waiting(self) -> list[LoggedError]:
        with self._lock:
            return [copy(error) for error in list(self._errors.values())]

    def store(self) -> bool:
        """Move the errors to the database, and return whether it took them. It never raises."""
        with self._lock:
            self._has_errors.clear()
            errors, self._errors = self._errors, {}
        self._storing_thread = threading.get_ident()
        try:
            _store(errors)
        except Exception:
            for error in errors.values():
                self._keep(error)
            return False
        finally:
            self._storing_thread = None
        return True

    def store_forever(self) -> NoReturn:
        """Store errors as they come. It sleeps while there are none."""
        while True:
            self._has_errors.wait()
            is_stored = self.store()
            with suppress(Exception):
                connection.close()
            time.sleep(_PAUSE_SECONDS if is_stored else _RETRY_SECONDS)

    def _keep(self, error: LoggedError) -> None:
        with self._lock:
            self._errors[error.pk] = _merged(error, self._errors.pop(error.pk, None))
            if len(self._errors) > MOST_ERRORS:
                del self._errors[next(iter(self._errors))]
            self._has_errors.set()


error_buffer = ErrorBuffer()


def recent_errors() -> list[LoggedError]:
    """The stored errors and those that wait in this process, the latest first."""
    errors = LoggedError.objects.in_bulk()
    for error in error_buffer.waiting():
        errors[error.pk] = _merged(error, errors.get(error.pk))
    return sorted(errors.values(), key=lambda error: error.last_at, reverse=True)[:MOST_ERRORS]


def erase_old_errors() -> None:
    LoggedError.objects.filter(last_at__lt=timezone.now() - KEPT).delete()


def _merged(error: LoggedError, repeat: LoggedError | None) -> LoggedError:
    if repeat is None:
        return error
    earlier, later = sorted([repeat, error], key=lambda one: one.last_at)
    later.count += earlier.count
    later.first_at = min(earlier.first_at, later.first_at)
    return later


@transaction.atomic
def _store(errors: dict[str, LoggedError]) -> None:
    # In the order of their keys, so that two processes do not deadlock.
    for key, error in sorted(errors.items()):
        repeated = {"count": F("count") + error.count, "last_at": error.last_at}
        if not LoggedError.objects.filter(pk=key).update(message=error.message, **repeated):
            error.save(force_insert=True)
    oldest = LoggedError.objects.order_by("-last_at").values_list("pk", flat=True)[MOST_ERRORS:]
    LoggedError.objects.filter(pk__in=list(oldest)).delete()
