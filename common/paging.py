"""Paging the lists of the REST API."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination

from common.api import Serializer


class Pagination(CursorPagination):
    """Pages by cursor, so that a deep page is as cheap as the first and no row slips by."""

    page_size = 50
    page_size_query_param = "limit"
    max_page_size = 200

    def __init__(self, *ordering: str) -> None:
        self.ordering = ordering

    def paginate_queryset(self, *args: Any, **kwargs: Any) -> list[Any]:
        try:
            return super().paginate_queryset(*args, **kwargs) or []
        except (ValueError, OverflowError, ValidationError):
            # The cursor could be read, but its position is no value of the column.
            raise NotFound(self.invalid_cursor_message) from None

    def with_next(self, rows: Iterable[Any]) -> dict[str, Any]:
        """What a `page_serializer` writes: the rows, and the link to the next page."""
        return {"next": self.get_next_link(), "results": rows}


class PageQuery(Serializer):
    """The query of a list, for the OpenAPI document. A filter is a subclass."""

    cursor = serializers.CharField(required=False, help_text="From `next`.")
    limit = serializers.IntegerField(min_value=1, required=False, help_text="50, and at most 200.")


@cache
def page_serializer(row: type[Serializer]) -> type[Serializer]:
    """The serializer of a page of such rows."""
    fields = {"next": serializers.CharField(allow_null=True), "results": row(many=True)}
    return type(f"{row.__name__.removesuffix('Serializer')}Page", (Serializer,), fields)
