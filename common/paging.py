"""Paging the lists of the REST API."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any
from urllib.parse import parse_qs, urlencode

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from common.api import Serializer
from common.links import public_url

_LONGEST_OFFSET = 2000


class Pagination:
    """Pages by cursor, so that a deep page is as cheap as the first and no row slips by.

    A cursor holds the last row's value in every column of `ordering`, and the last column must be
    unique. Django REST framework's own holds the first alone, and stalls in a long tie.
    """

    page_size = 50
    max_page_size = 200

    def __init__(self, *ordering: str) -> None:
        self.ordering = ordering
        self._next: str | None = None

    def paginate_queryset(self, rows: QuerySet[Any], request: Request) -> list[Any]:
        size, rows = self._size(request), rows.order_by(*self.ordering)
        try:
            values, offset = _read_cursor(request.query_params.get("cursor", ""))
            found = list(rows.filter(_after(self.ordering, values))[offset : offset + size + 1])
        except (ValueError, OverflowError, ValidationError):
            raise NotFound(CursorPagination.invalid_cursor_message) from None
        if len(found) > size:
            cursor = _write_cursor(found[size - 1], self.ordering)
            here = public_url(request, request.get_full_path())
            self._next = replace_query_param(here, "cursor", cursor)
        return found[:size]

    def get_next_link(self) -> str | None:
        return self._next

    def with_next(self, rows: Iterable[Any]) -> dict[str, Any]:
        """What a `page_serializer` writes: the rows, and the link to the next page."""
        return {"next": self._next, "results": rows}

    def _size(self, request: Request) -> int:
        try:
            asked = int(request.query_params.get("limit", ""))
        except ValueError:
            return self.page_size
        return min(asked, self.max_page_size) if asked > 0 else self.page_size


def _write_cursor(row: Any, ordering: Sequence[str]) -> str:
    columns = [column.removeprefix("-") for column in ordering]
    first, *rest = (row[name] if isinstance(row, dict) else getattr(row, name) for name in columns)
    return b64encode(urlencode({"p": str(first), "k": rest}, doseq=True).encode()).decode()


def _read_cursor(cursor: str) -> tuple[list[str], int]:
    """Return a cursor's values, and how many rows to skip after them. Raises ValueError.

    The cursors of version 0.1.0 have one value at most, and pass a tie by an offset.
    """
    parts = parse_qs(b64decode(cursor).decode("ascii"))
    values, offset = parts.get("p", []) + parts.get("k", []), int(parts.get("o", ["0"])[0])
    if not (0 <= offset <= _LONGEST_OFFSET and "".join(values).isprintable()):
        raise ValueError(cursor)
    return values, offset


def _after(ordering: Sequence[str], values: Sequence[str]) -> Q:
    """The condition for the rows that follow these values of the ordering's first columns."""
    if not (ordering and values):
        return Q()
    name, past = ordering[0].removeprefix("-"), "lt" if ordering[0].startswith("-") else "gt"
    beyond = Q(**{f"{name}__{past}": values[0]})
    if in_tie := _after(ordering[1:], values[1:]):
        # The first term lets the database start its index at the cursor.
        return Q(**{f"{name}__{past}e": values[0]}) & (beyond | in_tie)
    return beyond


class PageQuery(Serializer):
    """The query of a list, for the OpenAPI document. A filter is a subclass."""

    cursor = serializers.CharField(required=False, help_text="From `next`.")
    limit = serializers.IntegerField(min_value=1, required=False, help_text="50, and at most 200.")


@cache
def page_serializer(row: type[Serializer]) -> type[Serializer]:
    """The serializer of a page of such rows."""
    fields = {"next": serializers.CharField(allow_null=True), "results": row(many=True)}
    return type(f"{row.__name__.removesuffix('Serializer')}Page", (Serializer,), fields)
