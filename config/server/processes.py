"""Running the site's parts in this process, and stopping them."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from django.conf import settings
from django.db import DatabaseError, connection

from common.live.pubsub import PROCESS
from config.celery import app
from config.monitoring.metrics import serve_metrics
from config.server import web
from config.server.garbage import freeze_loaded_objects
from config.server.loops import start_server_loops
from games.tables.store.heartbeats import forget_server

logger = logging.getLogger(__name__)

# A function that never returns, such as a Celery worker.
Part = Callable[[], None]


def run_web(
    listener: socket.socket, on_ready: Callable[[], None], parts: Sequence[Part] = ()
) -> NoReturn:
    """Serve until a signal comes, with each of `parts` in a thread of its own."""

    def start() -> None:
        # First, so that a worker's table runners are on the server's loop too.
        start_server_loops()
        _start_threads(parts)
        on_ready()

    serve_metrics(with_backlog=True)
    import_module(settings.ASGI_APPLICATION.rpartition(".")[0])
    _prepare()
    web.serve(listener, start)
    # A second Ctrl-C must not leave a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(DatabaseError):
        forget_server(PROCESS)
        if connection.vendor == "sqlite":
            # So that the database file alone is a whole copy of a stopped site.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    _exit(0)


def run_parts(parts: Sequence[Part]) -> NoReturn:
    """Run these parts, with no web server, until a signal comes."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: _exit(0))
    serve_metrics(with_backlog=False)
    _prepare()
    _start_threads(parts)
    while True:
        signal.pause()


def _prepare() -> None:
    # Load the routes and tasks first: threads that import the same modules can block each other.
    import_module(settings.ROOT_URLCONF)
    app.loader.import_default_modules()
    freeze_loaded_objects()
    # A thread at work holds up the loop for this long after each of the loop's system calls.
    sys.setswitchinterval(0.001)


def _start_threads(parts: Sequence[Part]) -> None:
    def run(part: Part) -> None:
        try:
            part()
        except Exception:
            logger.exception("A part of the site failed")
        # Without it the site would only seem to work.
        _exit(1)

    for part in parts:
        threading.Thread(target=run, args=[part], daemon=True).start()


def _exit(status: int) -> NoReturn:
    # Celery's threads are not waited for: their work is due in the database until it is done.
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)
