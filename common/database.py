"""Database work for the event loop: threads that no slow page holds up, and quick queries."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

import msgspec
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.models import Model
from django.db.models.expressions import RawSQL

from common.outages import record_failure

P = ParamSpec("P")
T = TypeVar("T")
Row = TypeVar("Row", bound=Model)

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


def fetch(model: type[Row], column: str, keys: Collection[str] | Collection[int]) -> list[Row]:
    """The rows that have one of these keys in a column, in no order.

    It is for what every socket or page reads. The ORM takes five times as long to write such a
    query as the database takes to answer it.
    """
    if not keys:
        return []
    first, *others = keys
    # PostgreSQL plans far better for one key when it can see that there is only one.
    kind = "text" if isinstance(first, str) else "bigint"
    among, values = _elements(keys, kind) if others else ("%s", [first])
    query = f'SELECT * FROM "{model._meta.db_table}" WHERE "{column}" IN ({among})'
    return list(model._base_manager.raw(query, values))


def strings_subquery(keys: Iterable[str]) -> RawSQL:
    """Many keys for an `__in` lookup. Django takes longer over a list than the query does."""
    return RawSQL(*_elements(keys, "text"))


def ids_subquery(ids: Iterable[int]) -> RawSQL:
    return RawSQL(*_elements(ids, "bigint"))


def _elements(keys: Iterable[object], kind: str) -> tuple[str, list[str]]:
    if connection.vendor == "postgresql":
        query = f"SELECT jsonb_array_elements_text(%s::jsonb)::{kind}"
    else:
        query = "SELECT value FROM json_each(%s)"
    return query, [msgspec.json.encode(list(keys)).decode()]
