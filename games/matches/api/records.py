"""Records, one at a time and in bulk."""

from collections.abc import AsyncIterator

import msgspec
from channels.db import database_sync_to_async
from django.http import StreamingHttpResponse
from django.views.decorators.gzip import gzip_page
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, renderer_classes
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from common.paging import Pagination
from common.rate_limits import check_rate_limit
from games.engine.game import Json
from games.matches.api import serializers
from games.matches.api.loading import LoadedMatch, load_match, load_matches, page_of_ids

LINES = "application/x-ndjson"
_AT_A_TIME = 50


class _Bulk(Pagination):
    # daphne keeps what a slow client has not read yet, so an answer must have an end.
    page_size = max_page_size = 1000


class _ErrorAsALine(JSONRenderer):
    media_type = LINES


@gzip_page
@extend_schema(responses=serializers.RecordSerializer)
@api_view(["GET"])
def record(request: Request, match_id: str) -> Response:
    """All that is needed to play the match again."""
    loaded = load_match(match_id, with_record=True)
    download = f'attachment; filename="ravspel-{loaded.match.game}-{loaded.match.pk}.json"'
    return Response(_write(loaded), headers={"Content-Disposition": download})


@extend_schema(parameters=[serializers.RecordFilter], responses={(200, LINES): OpenApiTypes.BINARY})
@api_view(["GET"])
@renderer_classes([JSONRenderer, _ErrorAsALine])
def record_lines(request: Request) -> StreamingHttpResponse:
    """Public records, newest first, one a line. A `Link` header names the next thousand."""
    query, cursor = serializers.RecordFilter.read(request.query_params), _Bulk()
    check_rate_limit("bulk", request.user.pk or request.META.get("REMOTE_ADDR", ""))
    response = StreamingHttpResponse(_lines(page_of_ids(request, query, cursor)), LINES)
    if following := cursor.get_next_link():
        response["Link"] = f'<{following}>; rel="next"'
    return response


async def _lines(ids: list[str]) -> AsyncIterator[bytes]:
    for start in range(0, len(ids), _AT_A_TIME):
        yield await database_sync_to_async(_encode)(ids[start : start + _AT_A_TIME])


def _encode(ids: list[str]) -> bytes:
    records = [_write(loaded) for loaded in load_matches(ids, with_records=True)]
    return msgspec.json.Encoder().encode_lines(records)


def _write(loaded: LoadedMatch) -> Json:
    match, names = loaded.match, [player.name for player in loaded.players]
    about = {key: getattr(match, key) for key in ("started_at", "ended_at", "voided", "with_bots")}
    return serializers.RecordSerializer.write(
        match.record | about | {"id": match.pk, "players": names}
    )
