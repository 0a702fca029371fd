"""The health check: which parts of this server are unwell."""

import os
import shutil
import threading
import time
import uuid
from collections.abc import Collection
from contextlib import ExitStack

import redis
from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction

from common.database import DATABASE_ERRORS
from common.outages import Part, failed_part, has_just_failed
from games.tables.models import Server

_LEAST_FREE_BYTES = 1024 * 1024
_SECONDS_BETWEEN_WRITES = 1
# A request may need a database connection, which on SQLite is three files, and a template.
_SPARE_FILES = 8


def check_health(parts: Collection[Part] = tuple(Part)) -> list[Part]:
    """Return those of these parts that are unwell."""
    failed = set()
    if Part.DATABASE in parts or Part.DISK in parts:
        failed.add(_check_database())
    if Part.REDIS in parts and settings.REDIS_URL and not _redis_answers():
        failed.add(Part.REDIS)
    if not _has_spare_files():
        # No store can be connected to then, however well it is.
        failed = failed - {Part.DATABASE, Part.REDIS} | {Part.OPEN_FILES}
    return [part for part in Part if part in failed and part in parts]


def _check_database() -> Part | None:
    """Return the database or its disk, if one is unwell. The ORM would triple the cost."""
    if connection.vendor == "sqlite" and _is_data_folder_full():
        return Part.DISK
    try:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM {Server._meta.db_table} LIMIT 1")
    except DATABASE_ERRORS as error:
        return failed_part(error) or Part.DATABASE
    # On a full disk, a small write can still find room in a page where a move finds none.
    return Part.DISK if has_just_failed(Part.DISK) else _trial_write.latest_failure()


def _is_data_folder_full() -> bool:
    try:
        return shutil.disk_usage(settings.DATA_FOLDER).free < _LEAST_FREE_BYTES
    except OSError:
        return False


class _TrialWrite:
    """Commits a row that nobody sees. Anyone can ask for the check, so it does so only seldom."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._due_at = 0.0
        self._failure: Part | None = None

    def latest_failure(self) -> Part | None:
        if time.monotonic() >= self._due_at and self._lock.acquire(blocking=False):
            try:
                self._failure = self._write()
                self._due_at = time.monotonic() + _SECONDS_BETWEEN_WRITES
            finally:
                self._lock.release()
        return self._failure

    def _write(self) -> Part | None:
        table, key = Server._meta.db_table, [uuid.uuid4().hex]
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(
                    f"INSERT INTO {table} (id, seen_at) VALUES (%s, CURRENT_TIMESTAMP)", key
                )
                cursor.execute(f"DELETE FROM {table} WHERE id = %s", key)
        except DATABASE_ERRORS as error:
            return failed_part(error) or Part.DATABASE
        return None


_trial_write = _TrialWrite()


def _redis_answers() -> bool:
    try:
        # A Redis that is out of memory or read-only would still answer a ping.
        cache.set("healthz", 1, timeout=1)
    except redis.RedisError:
        return False
    return True


def _has_spare_files() -> bool:
    """Whether the process can open the files that one more request needs."""
    try:
        with ExitStack() as opened:
            for _ in range(_SPARE_FILES):
                opened.callback(os.close, os.open(os.devnull, os.O_RDONLY))
    except OSError:
        return False
    return True
