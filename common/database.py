"""Database work for the event loop: threads that no slow page holds up, and quick queries."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, DatabaseError, InterfaceError, OperationalError, connection
from django.db.models import Model, UUIDField
from django.db.models.expressions import RawSQL

from common.outages import record_failure

P = ParamSpec("P")
T = TypeVar("T")
Row = TypeVar("Row", bound=Model)

DATABASE_ERRORS = (DatabaseError, InterfaceError)
# Those of them that mean that the database is away, and not that the work is wrong.
OUTAGE_ERRORS = (OperationalError, InterfaceError)
# The kinds of field that one of the two databases gives in another form than a model has.
_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "BooleanField": bool,
    "DateTimeField": lambda moment: moment.replace(tzinfo=UTC),
    "JSONField": msgspec.json.decode,
    "UUIDField": UUIDField().to_python,
}


class DatabaseThreads:
    """Threads that keep their connections. Their work must be safe to run twice."""

    def __init__(self, name: str, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        job = partial(work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._threads, _attempt, job)


def _attempt(job: Callable[[], T], *, is_first: bool = True) -> T:
    try:
        return job()
    except DATABASE_ERRORS as error:
        record_failure(error)
        connection.close()
        if not (is_first and isinstance(error, OUTAGE_ERRORS)):
            raise
    return _attempt(job, is_first=False)  # a kept connection is found dead only by using it


readers = DatabaseThreads("reader", 3)


def fetch(model: type[Row], column: str, keys: Collection[str] | Collection[int]) -> list[Row]:
    """The rows that have one of these keys in a column, in no order.

    It is for what every socket or page reads. The ORM takes ten times as long to write and read
    such a query as the database takes to answer it.
    """
    if not keys:
        return []
    first, *others = keys
    # PostgreSQL plans far better for one key when it can see that there is only one.
    kind = "text" if isinstance(first, str) else "bigint"
    among, values = _elements(keys, kind) if others else ("%s", [first])
    select, names, converters = _plan_for(model)
    with connection.cursor() as cursor:
        cursor.execute(f'{select} WHERE "{column}" IN ({among})', values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, convert in converters.items():
            row[index] = None if row[index] is None else convert(row[index])
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def models_with(key: int, columns: dict[type[Model], str]) -> set[type[Model]]:
    """The models that have a row with this key in their column.

    It is one query with no ORM, so that a page costs little for those who have no rows.
    """
    tests = ", ".join(
        f'EXISTS (SELECT 1 FROM "{model._meta.db_table}" WHERE "{column}" = %s)'
        for model, column in columns.items()
    )
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {tests}", [key] * len(columns))
        return {model for model, found in zip(columns, cursor.fetchone(), strict=True) if found}


@cache
def _plan_for(model: type[Model]) -> tuple[str, list[str], dict[int, Callable[[Any], object]]]:
    """A model's SELECT, its fields' names, and a converter for each column that needs one."""
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    kinds = [getattr(field, "target_field", field).get_internal_type() for field in fields]
    return (
        f'SELECT {columns} FROM "{model._meta.db_table}"',
        [field.attname for field in fields],
        {index: _CONVERTERS[kind] for index, kind in enumerate(kinds) if kind in _CONVERTERS},
    )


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
