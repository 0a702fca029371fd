"""Keeps the site's processes away from the data while a backup is restored.

Servers and workers keep positions in memory, and would play on from them. So each process restarts
itself before the data is touched, and waits for the restore lock until the restore is over.
"""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

from django.conf import settings

from config.backups.restore_lock import open_restore_lock
from config.env import variables
from config.env.data_folder import StartupError, secret_key
from config.env.startup import database_errors_reported

logger = logging.getLogger(__name__)

_POLL_SECONDS = 1
_TIMEOUT_SECONDS = 30


class SharedAccess:
    """This process's shared hold on the restore lock. No restore begins until it is released."""

    def __init__(self, *restart_arguments: str) -> None:
        """Wait for any restore to end. A restart adds `restart_arguments` to the command line."""
        self._command = [sys.executable, *sys.orig_argv[1:], *restart_arguments]
        with database_errors_reported():
            self._lock = open_restore_lock()
            self._lock.acquire_shared()
        key = variables.text("RAVSPEL_SECRET_KEY") or secret_key(settings.DATA_FOLDER)
        if key != settings.SECRET_KEY:
            # A restore has changed the secret key since the settings were read.
            self._restart()

    def release(self) -> None:
        self._lock.release()

    def restart_on_restore(self) -> None:
        """Start a thread that restarts this process when a restore asks for the lock.

        Call this when the database has its tables, and before anything is read from them.
        """
        self._restart_if_restoring()
        threading.Thread(target=self._watch, name="restore-watcher", daemon=True).start()

    def _watch(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            self._restart_if_restoring()

    def _restart_if_restoring(self) -> None:
        if self._lock.restore_requested():
            logger.warning("Starting afresh, because a backup is being restored.")
            self._restart()

    def _restart(self) -> NoReturn:
        # execve keeps the process id, so a supervisor sees no stop.
        with suppress(OSError):
            os.execve(sys.executable, self._command, variables.AT_START)
        logger.error("Could not start afresh. Start it again.")
        os._exit(1)


@contextmanager
def exclusive_access() -> Iterator[None]:
    """Wait for the site's other processes to let go of the data, and keep them out in the block."""
    with database_errors_reported(), ExitStack() as stack:
        lock = open_restore_lock()
        stack.callback(lock.release)
        lock.acquire_exclusive()
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not lock.has_no_users():
            if time.monotonic() > deadline:
                raise StartupError(
                    "A backup, a command or a frozen part of the site still uses the database. "
                    "Stop it, and try again. Nothing was changed."
                )
            time.sleep(0.05)
        yield
