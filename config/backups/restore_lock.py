"""The gate that a restore closes, and the sign by which it knows that the site has gone out.

They are locks that end with their holder, so a restore that is killed leaves the gate open.
"""

import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import psycopg
from django.conf import settings
from django.db import connection

from config.env.data_folder import open_private

_LOCK_KEY = 0x52415647  # any number that other users of the database would not pick


class RestoreLock(Protocol):
    def acquire_shared(self) -> None:
        """Wait until it is open. This process is then inside."""

    def restore_requested(self) -> bool:
        """For a process that is inside: whether a restore is waiting for it."""

    def acquire_exclusive(self) -> None:
        """Keep others from entering, and ask those inside to leave."""

    def release(self) -> None:
        """Let go of it, whether this process has entered or closed it."""

    def has_no_users(self) -> bool:
        """For the process that closed it: whether all the others have left."""


def open_restore_lock() -> RestoreLock:
    return _PostgresLock() if connection.vendor == "postgresql" else _FileLock(settings.DATA_FOLDER)


class _FileLock:
    def __init__(self, folder: Path) -> None:
        self._restore_file = open_private(folder / "restore.lock")
        self._running_file = open_private(folder / "running.lock")

    def acquire_shared(self) -> None:
        fcntl.flock(self._restore_file, fcntl.LOCK_SH)
        fcntl.flock(self._running_file, fcntl.LOCK_SH)
        fcntl.flock(self._restore_file, fcntl.LOCK_UN)

    def restore_requested(self) -> bool:
        return not _is_free(self._restore_file, fcntl.LOCK_SH)

    def acquire_exclusive(self) -> None:
        fcntl.flock(self._restore_file, fcntl.LOCK_EX)

    def release(self) -> None:
        os.close(self._running_file)
        os.close(self._restore_file)

    def has_no_users(self) -> bool:
        return _is_free(self._running_file, fcntl.LOCK_EX)


def _is_free(file: int, kind: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(file, kind | fcntl.LOCK_NB)
        fcntl.flock(file, fcntl.LOCK_UN)
        return True
    return False


class _PostgresLock:
    """To be inside is to have a connection named `ravspel-…`, as those of the pool are too."""

    def __init__(self) -> None:
        self._parameters: dict[str, Any] = connection.get_connection_params()
        self._name = self._parameters.pop("application_name")
        self._session = self._connect("ravspel at the gate")
        self._migrations_oid: int | None = None

    def _connect(self, name: str) -> psycopg.Connection[Any]:
        return psycopg.connect(**self._parameters, application_name=name, autocommit=True)

    def acquire_shared(self) -> None:
        with self._session.transaction():
            self._session.execute("SELECT pg_advisory_xact_lock_shared(%s)", [_LOCK_KEY])
            self._session.execute("SET application_name = 'ravspel-inside'")

    def restore_requested(self) -> bool:
        try:
            if self._session.closed:
                self._session = self._connect("ravspel-inside")
            [(is_free, migrations_oid)] = self._session.execute(
                """SELECT pg_try_advisory_xact_lock_shared(%s),
                to_regclass('django_migrations')::oid""",
                [_LOCK_KEY],
            )
        except psycopg.Error:
            self._session.close()
            return False
        # A restore makes the tables anew, which tells a process that was cut off throughout.
        self._migrations_oid = self._migrations_oid or migrations_oid
        return not is_free or migrations_oid != self._migrations_oid

    def acquire_exclusive(self) -> None:
        self._session.execute("SELECT pg_advisory_lock(%s)", [_LOCK_KEY])

    def release(self) -> None:
        self._session.close()

    def has_no_users(self) -> bool:
        others = self._session.execute(
            """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
            AND starts_with(application_name, 'ravspel-') AND application_name <> %s""",
            [self._name],
        )
        return others.fetchone() is None
