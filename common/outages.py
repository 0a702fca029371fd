"""Telling an outage from a bug: which part of the site an error says is unwell."""

import errno
import sqlite3
import time
from enum import StrEnum

import kombu.exceptions
import psycopg
import redis
from django.db import DatabaseError, InterfaceError, OperationalError

RETRY_SECONDS = 10

_DISK_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_SQLITE_DISK_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
_POSTGRES_DISK_ERRORS = (
    psycopg.errors.DiskFull,
    psycopg.errors.IoError,
    psycopg.errors.ReadOnlySqlTransaction,
)


class Part(StrEnum):
    DATABASE = "database"
    DISK = "disk"  # the database answers, but cannot store
    REDIS = "redis"
    OPEN_FILES = "open_files"


_failed_at: dict[Part, float] = {}


def failed_part(error: BaseException | None) -> Part | None:
    """The part whose outage raised this error, or None if it was no outage."""
    if isinstance(error, DatabaseError | InterfaceError):
        return _failed_part_of_database(error)
    if isinstance(error, redis.RedisError | kombu.exceptions.OperationalError):
        return Part.REDIS
    if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
        return Part.OPEN_FILES
    if isinstance(error, OSError) and error.errno in _DISK_ERRNOS:
        return Part.DISK
    return None


def _failed_part_of_database(error: DatabaseError | InterfaceError) -> Part | None:
    cause = error.__cause__
    sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF  # without its extended part
    if sqlite_code in _SQLITE_DISK_CODES or isinstance(cause, _POSTGRES_DISK_ERRORS):
        return Part.DISK
    # PostgreSQL calls most failures to write a file internal errors. No query is at fault.
    if isinstance(cause, psycopg.errors.InternalError_):
        return Part.DATABASE
    # SQLite calls wrong SQL an operational error too.
    if isinstance(error, OperationalError | InterfaceError) and sqlite_code != sqlite3.SQLITE_ERROR:
        return Part.DATABASE
    return None


def record_failure(error: BaseException | None) -> Part | None:
    """Return `failed_part(error)`, and remember it for the health check."""
    if part := failed_part(error):
        _failed_at[part] = time.monotonic()
    return part


def has_just_failed(part: Part) -> bool:
    """Whether this process has recorded a failure of the part in the last `RETRY_SECONDS`."""
    return has_failed_since(part, time.monotonic() - RETRY_SECONDS)


def has_failed_since(part: Part, moment: float) -> bool:
    """Whether this process has recorded a failure of the part since a `time.monotonic()`."""
    return part in _failed_at and _failed_at[part] > moment
