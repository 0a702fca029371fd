"""How a running site makes way for a restore.

Servers and workers keep positions in memory, and would play on from them. So each process starts
itself afresh before the data is touched, and waits at the gate until the restore is over.
"""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

import psycopg
from django.conf import settings

from config.backups.restore_lock import find_gate
from config.env import variables
from config.env.data_folder import StartupError, secret_key

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 1
_PATIENCE_SECONDS = 30


class Stay:
    """This process's use of the data. No restore begins while it lasts."""

    def __init__(self, *more_arguments: str) -> None:
        """Waits for a restore that is under way. The arguments are for starting afresh."""
        self._command = [sys.executable, *sys.orig_argv[1:], *more_arguments]
        with _naming_outages():
            self._gate = find_gate()
            self._gate.enter()
        key = variables.text("RAVSPEL_SECRET_KEY") or secret_key(settings.DATA_FOLDER)
        if key != settings.SECRET_KEY:
            # The restore brought its own, after the settings were read.
            self._start_afresh()

    def end(self) -> None:
        self._gate.release()

    def end_at_a_restore(self) -> None:
        """Call this when the database has its tables, and before anything is read from them."""
        self._look()
        threading.Thread(target=self._watch, name="gate", daemon=True).start()

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_SECONDS)
            self._look()

    def _look(self) -> None:
        if self._gate.must_leave():
            logger.warning("Starting afresh, because a backup is being restored.")
            self._start_afresh()

    def _start_afresh(self) -> NoReturn:
        # The process keeps its id, so whatever runs it sees no stop.
        with suppress(OSError):
            os.execve(sys.executable, self._command, variables.AT_START)
        logger.error("Could not start afresh. Start it again.")
        os._exit(1)


@contextmanager
def site_cleared() -> Iterator[None]:
    """Inside this, no other process of the site uses the data."""
    with _naming_outages(), ExitStack() as stack:
        gate = find_gate()
        stack.callback(gate.release)
        gate.close()
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not gate.is_empty():
            if time.monotonic() > give_up:
                raise StartupError(
                    "A backup, a command or a frozen part of the site still uses the database. "
                    "Stop it, and try again. Nothing was changed."
                )
            time.sleep(0.05)
        yield


@contextmanager
def _naming_outages() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise StartupError(f"Lost the database: {str(error).splitlines()[0]}") from error
