"""Database work for the event loop: threads that no slow page holds up, and long lists of keys."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

import msgspec
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.models.expressions import RawSQL

from common.outages import record_failure

P = ParamSpec("P")
T = TypeVar("T")

DATABASE_ERRORS = (DatabaseError, InterfaceError)
# Those of them that mean that the database is away, and not that the work is wrong.
OUTAGE_ERRORS = (OperationalError, InterfaceError)


class DatabaseThreads:
    """Threads that keep their connections. Their work must be safe to run twice."""

    def __init__(self, name: str, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def attempt(is_first: bool) -> T:
            try:
                return work(*args, **kwargs)
            except DATABASE_ERRORS as error:
                record_failure(error)
                connection.close()
                if not (is_first and isinstance(error, OUTAGE_ERRORS)):
                    raise
            return attempt(False)  # a kept connection is found dead only by using it

        return await asyncio.get_running_loop().run_in_executor(self._threads, attempt, True)


readers = DatabaseThreads("reader", 3)


def strings_subquery(keys: Iterable[str]) -> RawSQL:
    """Many keys for an `__in` lookup. Django takes longer over a list than the query does."""
    return _elements(list(keys), "text")


def ids_subquery(ids: Iterable[int]) -> RawSQL:
    return _elements(list(ids), "bigint")


def _elements(keys: object, kind: str) -> RawSQL:
    if connection.vendor == "postgresql":
        query = f"SELECT jsonb_array_elements_text(%s::jsonb)::{kind}"
    else:
        query = "SELECT value FROM json_each(%s)"
    return RawSQL(query, [msgspec.json.encode(keys).decode()])
