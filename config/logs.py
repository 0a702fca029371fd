"""The log's lines, as text or as JSON, without what could be a secret or a hidden card."""

import json
import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import ClassVar

import kombu.exceptions
import psycopg
import redis
from django.db import OperationalError

# Any other error's text may quote the data that it met: a hand, a row, a token.
_OUTAGES = (
    ConnectionError,
    TimeoutError,
    OperationalError,
    psycopg.OperationalError,
    redis.ConnectionError,
    redis.TimeoutError,
    kombu.exceptions.OperationalError,
)
_CELERY_DATA = ("exc", "traceback", "args", "kwargs", "return_value")
# A password in an address, and the path in daphne's description of a request.
_PRIVATE = re.compile(r"(?<=://)[^/\s]*:[^/\s]*(?=@)|(?<= uri=)\S+")
_HIDDEN = "[hidden]"


def log_uncaught_errors() -> None:
    """Send uncaught errors and warnings through the log, which hides their text."""

    def log(error: BaseException | None) -> None:
        if not isinstance(error, SystemExit | KeyboardInterrupt):
            logging.getLogger("python").error("Nothing caught this error", exc_info=error)

    sys.excepthook = lambda _kind, error, _traceback: log(error)
    sys.unraisablehook = lambda caught: log(caught.exc_value)
    threading.excepthook = lambda caught: log(caught.exc_value)
    logging.captureWarnings(True)


class Relay(logging.Handler):
    """Passes records on to `target`, a handler that can be made only when the models are loaded.

    Added to the root logger, that would be dropped each time a library sets Django up again.
    """

    target: ClassVar[logging.Handler | None] = None

    def emit(self, record: logging.LogRecord) -> None:
        if self.target:
            self.target.handle(record)


class Discreet(logging.Formatter):
    """Formats a line as text or JSON, without secrets and without the text of most errors."""

    def __init__(self, as_json: bool, secrets: Iterable[str]) -> None:
        super().__init__()
        self._as_json = as_json
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        line = self.fields(record)
        if self._as_json:
            return json.dumps(line, ensure_ascii=False)
        head = "{time} {level} {logger}: {message}".format_map(line)
        return f"{head}\n{line['traceback']}" if "traceback" in line else head

    def fields(self, record: logging.LogRecord) -> dict[str, str]:
        """Return the parts of a line by name. `error` and `traceback` come with an exception."""
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": self._scrubbed(_message(record)),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = type(error).__name__
            line["traceback"] = self._scrubbed(_traceback(error))
        return line

    def _scrubbed(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _PRIVATE.sub(_HIDDEN, text)


def _message(record: logging.LogRecord) -> str:
    if record.name == "django.request":
        # The route and not the path, which may be a seat link or a password reset.
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        route = f"/{match.route.removesuffix('$')}" if match else "an unknown route"
        return f"Answered {getattr(record, 'status_code', 'with an error')} at {route}"
    if record.name == "asyncio":
        # The rest describes a task or a callback, with its arguments and its error.
        return re.split(r"[\n(]", str(record.msg))[0]
    message = str(_without_data(record.msg))
    # If this raised, logging would print the arguments as they are.
    with suppress(TypeError, ValueError, KeyError):
        if isinstance(record.args, Mapping):
            return message % {
                name: _HIDDEN if name in _CELERY_DATA else _without_data(value)
                for name, value in record.args.items()
            }
        if record.args:
            return message % tuple(map(_without_data, record.args))
    return message


def _without_data(value: object) -> object:
    return _described(value) if isinstance(value, BaseException) else value


def _described(error: BaseException) -> str:
    name = type(error).__name__
    return f"{name}: {error}".splitlines()[0] if isinstance(error, _OUTAGES) else name


def _traceback(error: BaseException) -> str:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    return "\n".join(
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(one.__traceback__))
        + _described(one)
        for one in reversed(chain)
    )
