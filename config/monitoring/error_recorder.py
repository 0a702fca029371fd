"""Copies the errors in a process's log to the administrator's page."""

import hashlib
import logging
import threading
from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from common.outages import Part, failed_part
from config.logs import Discreet, Relay
from games.moderation.models import LoggedError
from games.moderation.operating.errors import ErrorBuffer, error_buffer

_MESSAGE_LENGTH, _TRACEBACK_LENGTH = 500, 6000
_OUTAGES = {
    Part.DATABASE: "The database did not answer.",
    Part.DISK: "Nothing could be saved: the disk was full or read-only.",
    Part.REDIS: "Redis did not answer.",
    Part.OPEN_FILES: "The limit on open files was reached.",
}


def record_errors(process: str) -> None:
    """Start recording. `process` is the command that this process runs, such as `web`."""
    Relay.target = ErrorRecorder(process, error_buffer)
    threading.Thread(target=error_buffer.store_forever, name="errors", daemon=True).start()


class ErrorRecorder(logging.Handler):
    """Puts each error in a buffer, without what the log hides, in debug mode too."""

    def __init__(self, process: str, buffer: ErrorBuffer) -> None:
        super().__init__()
        self._process, self._buffer = process, buffer
        self._discreet = Discreet(as_json=False, secrets=settings.LOG_SECRETS)

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith("django.security."):
            return  # a bad request, which any visitor can send
        if getattr(getattr(record, "request", None), "path", "") == "/healthz":
            return  # it only tells of another error, or of a part that the page shows
        # The log has its line already, and whoever wrote it must not fail for the sake of a copy.
        with suppress(Exception):
            self._buffer.add(self._error_of(record))

    def _error_of(self, record: logging.LogRecord) -> LoggedError:
        line, now = self._discreet.fields(record), timezone.now()
        traceback = _storable(line.get("traceback", ""))
        # Celery adds a whole stack to some messages.
        message = _storable(line["message"]).strip().partition("\n")[0]
        # Not the message, since one fault may name many tables.
        place = (self._process, record.name, record.pathname, record.lineno, traceback)
        # An outage fails in many places, and is one error.
        part = failed_part(record.exc_info[1]) if record.exc_info else None
        return LoggedError(
            fingerprint=hashlib.sha256(repr(part or place).encode()).hexdigest(),
            process=self._process,
            logger=record.name,
            message=_OUTAGES[part] if part else message[:_MESSAGE_LENGTH],
            kind=line.get("error", ""),
            traceback=traceback[-_TRACEBACK_LENGTH:],
            first_at=now,
            last_at=now,
        )


def _storable(text: str) -> str:
    """The text without what a database refuses: null characters and lone surrogates."""
    return text.replace("\0", "?").encode(errors="replace").decode()
