"""Running the site's parts in this process, and stopping them."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from django.conf import settings
from django.db import DatabaseError, connection

from common.live.loops import use_event_loop
from common.live.pubsub import PROCESS
from config.celery import app
from config.monitoring.metrics import serve_metrics
from config.server.garbage import freeze_loaded_objects
from config.server.web import WebServer, twisted_loop
from games.tables.store.presence import forget_server

logger = logging.getLogger(__name__)


def run_web(
    listener: socket.socket, on_ready: Callable[[], None], *parts: Callable[[], None]
) -> NoReturn:
    """Serve until a signal comes, with each of `parts` in a thread of its own."""
    server = WebServer(listener, on_ready)
    use_event_loop(twisted_loop)
    for part in parts:
        _start_thread(part)
    serve_metrics(with_backlog=True)
    import_module(settings.ROOT_URLCONF)
    _shorten_pauses()
    server.run()
    # A second Ctrl-C must not leave a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(DatabaseError):
        forget_server(PROCESS)
        if connection.vendor == "sqlite":
            # So that the database file alone is a whole copy of a stopped site.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    _exit(0)


def _start_thread(part: Callable[[], None]) -> None:
    """Run a part that never returns. Without it the site would seem to work, so its end is ours."""

    # Load the routes and tasks first: threads that import the same modules can block each other.
    app.loader.import_default_modules()
    os.environ["CELERY_SKIP_CHECKS"] = "1"

    def run() -> None:
        try:
            part()
        except Exception:
            logger.exception("%s failed", part.__name__)
        _exit(1)

    threading.Thread(target=run, name=part.__name__, daemon=True).start()


def run_part(part: Callable[[], None]) -> NoReturn:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: _exit(0))
    serve_metrics(with_backlog=False)
    _start_thread(part)
    _shorten_pauses()
    while True:
        signal.pause()


def _shorten_pauses() -> None:
    freeze_loaded_objects()
    # A thread at work holds up the loop for this long after each of the loop's system calls.
    sys.setswitchinterval(0.001)


def _exit(status: int) -> NoReturn:
    # Celery's threads are not waited for: their work is due in the database until it is done.
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
