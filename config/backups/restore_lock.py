"""The restore lock, which the site's processes share and a restore takes exclusively.

It is made of file locks or PostgreSQL advisory locks. Both end with their holder, so a restore that
is killed does not lock the site out.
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
        """Wait until no restore holds the lock, and register this process as a user of the data."""

    def restore_requested(self) -> bool:
        """Return whether a restore needs this process, a user of the data, to let go of it."""

    def acquire_exclusive(self) -> None:
        """Keep new users out and ask the present ones to let go, without waiting for them."""

    def release(self) -> None:
        """Let go of the lock, whether it is held shared or exclusively."""

    def has_no_users(self) -> bool:
        """Return whether all other processes have let go, after `acquire_exclusive`."""


def open_restore_lock() -> RestoreLock:
    return _PostgresLock() if connection.vendor == "postgresql" else _FileLock(settings.DATA_FOLDER)


class _FileLock:
    """The lock for SQLite. A restore holds `restore.lock`, and the users share `running.lock`."""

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
    """The lock for PostgreSQL. A restore holds an advisory lock.

    A user of the data is any connection named `ravspel-…`, which includes those of Django's pool.
    """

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
        # A restore gives the tables new oids, so even one missed in an outage is noticed.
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
