"""Copies the errors in a process's log to the administrator's page."""

import hashlib
import logging
import threading
from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from config.logs import Discreet, Relay
from games.moderation.models import LoggedError
from games.moderation.operating.errors import ErrorBuffer, error_buffer

_MESSAGE_LENGTH, _TRACEBACK_LENGTH = 500, 6000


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
        return LoggedError(
            fingerprint=hashlib.sha256(repr(place).encode()).hexdigest(),
            process=self._process,
            logger=record.name,
            message=message[:_MESSAGE_LENGTH],
            kind=line.get("error", ""),
            traceback=traceback[-_TRACEBACK_LENGTH:],
            first_at=now,
            last_at=now,
        )


def _storable(text: str) -> str:
    """The text without what a database refuses: null characters and lone surrogates."""
    return text.replace("\0", "?").encode(errors="replace").decode()
