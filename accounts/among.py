"""Asking the database about thousands of keys at once."""

from collections.abc import Iterable

import msgspec
from django.db import connection
from django.db.models.expressions import RawSQL


def among(keys: Iterable[str]) -> RawSQL:
    """For an `__in` lookup. Django and psycopg take longer over a list than the query does."""
    return _elements(list(keys), "text")


def among_ids(ids: Iterable[int]) -> RawSQL:
    return _elements(list(ids), "bigint")


def _elements(keys: object, kind: str) -> RawSQL:
    if connection.vendor == "postgresql":
        query = f"SELECT jsonb_array_elements_text(%s::jsonb)::{kind}"
    else:
        query = "SELECT value FROM json_each(%s)"
    return RawSQL(query, [msgspec.json.encode(keys).decode()])
