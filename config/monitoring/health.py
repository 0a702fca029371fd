"""The health check and `/healthz`: which parts of this server are unwell."""

import shutil
import threading
import time
import uuid
from collections.abc import Collection
from functools import cache

import redis
from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from common.database import DATABASE_ERRORS
from common.outages import RETRY_SECONDS, Part, failed_part, has_just_failed
from config.env.stores import redis_database
from config.server.open_files import has_spare_files
from games.tables.models import Server

_FAULTS = {
    Part.DATABASE: "the database does not answer",
    Part.DISK: "nothing can be stored: the disk is full or read-only",
    Part.REDIS: "Redis does not answer",
    Part.OPEN_FILES: "the limit on open files is reached",
}
# People play on without Redis, so a load balancer must keep its servers.
_NEEDED_FOR_PLAY = (Part.DATABASE, Part.DISK, Part.OPEN_FILES)
_LEAST_FREE_BYTES = 1024 * 1024
_SECONDS_BETWEEN_WRITES = 1


def check_health(parts: Collection[Part] = tuple(Part)) -> dict[Part, str]:
    """Return those of these parts that are unwell, each with a phrase that says how."""
    failed = set()
    if Part.DATABASE in parts or Part.DISK in parts:
        failed.add(_check_database())
    if Part.REDIS in parts and settings.REDIS_URL and not _redis_answers():
        failed.add(Part.REDIS)
    if not has_spare_files():
        # No store can be connected to then, however well it is.
        failed = failed - {Part.DATABASE, Part.REDIS} | {Part.OPEN_FILES}
    return {part: fault for part, fault in _FAULTS.items() if part in failed and part in parts}


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Answer 503 if a move cannot be played here, or with `?part=` if a named part is unwell."""
    try:
        named = [Part(name) for name in request.GET.getlist("part")]
    except ValueError:
        return JsonResponse({"status": f"the parts are {', '.join(Part)}"}, status=400)
    if not (unwell := check_health(named or tuple(Part))):
        return JsonResponse({"status": "ok"})
    answer = {"status": "; ".join(unwell.values()), "unwell": list(unwell)}
    if unwell.keys().isdisjoint(named or _NEEDED_FOR_PLAY):
        return JsonResponse(answer)
    return JsonResponse(answer, status=503, headers={"Retry-After": str(RETRY_SECONDS)})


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
        _redis_client(settings.REDIS_URL).set("healthz", 1, ex=1)
    except redis.RedisError:
        return False
    return True


@cache
def _redis_client(url: str) -> redis.Redis:
    return redis.Redis.from_url(redis_database(url, 3), socket_connect_timeout=1, socket_timeout=1)
