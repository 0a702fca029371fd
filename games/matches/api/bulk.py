"""Streaming many public matches in one answer, in whatever format."""

import asyncio
from collections.abc import AsyncIterator, Callable

from channels.db import database_sync_to_async
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, renderer_classes
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from common.paging import Pagination
from common.rate_limits import caller_key, check_rate_limit
from games.matches.api.loading import page_of_ids
from games.matches.api.serializers import RecordFilter

Encoder = Callable[[list[str]], bytes]
_View = Callable[[Request], StreamingHttpResponse]

# A client that does not read makes the server hold this many matches.
_AT_A_TIME = 25
# Answers take turns at loading, so that many at once need no more working memory than one.
_loading = asyncio.Lock()


class _Bulk(Pagination):
    page_size = max_page_size = 1000


def bulk_route(media_type: str) -> Callable[[_View], _View]:
    """Make a function that calls `stream_matches` a route. Its errors are JSON in any format."""
    error_renderer = type("ErrorRenderer", (JSONRenderer,), {"media_type": media_type})
    described = extend_schema(
        parameters=[RecordFilter], responses={(200, media_type): OpenApiTypes.BINARY}
    )

    def decorate(function: _View) -> _View:
        rendered = renderer_classes([JSONRenderer, error_renderer])(function)
        return described(api_view(["GET", "HEAD"])(rendered))

    return decorate


def stream_matches(
    request: Request, content_type: str, encode: Encoder, heading: bytes = b""
) -> StreamingHttpResponse:
    """Answer with `heading`, and then what `encode` makes of the matches' ids, a few at a time."""
    query, cursor = RecordFilter.read(request.query_params), _Bulk()
    check_rate_limit("bulk", caller_key(request))
    ids = page_of_ids(request, query, cursor)
    parts = _parts(heading, [] if request.method == "HEAD" else ids, encode)
    response = StreamingHttpResponse(parts, content_type)
    if following := cursor.get_next_link():
        response["Link"] = f'<{following}>; rel="next"'
    return response


async def _parts(heading: bytes, ids: list[str], encode: Encoder) -> AsyncIterator[bytes]:
    if heading:
        yield heading
    for start in range(0, len(ids), _AT_A_TIME):
        async with _loading:
            part = await database_sync_to_async(encode)(ids[start : start + _AT_A_TIME])
        yield part
