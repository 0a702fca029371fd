"""Records, one at a time and in bulk."""

import msgspec
from django.http import StreamingHttpResponse
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import with_etag
from games.engine.game import Json
from games.matches.api import serializers
from games.matches.api.bulk import bulk_route, stream_matches
from games.matches.api.loading import LoadedMatch, load_match, load_matches

LINES = "application/x-ndjson"


@gzip_page
@extend_schema(responses=serializers.RecordSerializer)
@api_view(["GET", "HEAD"])
def record(request: Request, match_id: str) -> Response:
    """All that is needed to play the match again."""
    loaded = load_match(match_id, with_record=True)
    download = f'attachment; filename="ravspel-{loaded.match.game}-{loaded.match.pk}.json"'
    return with_etag(request, Response(_write(loaded), headers={"Content-Disposition": download}))


@bulk_route(LINES)
def record_lines(request: Request) -> StreamingHttpResponse:
    """Public records, newest first, one a line. A `Link` header names the next thousand."""
    return stream_matches(request, LINES, _encode)


def _encode(ids: list[str]) -> bytes:
    records = [_write(loaded) for loaded in load_matches(ids, with_records=True)]
    return msgspec.json.Encoder().encode_lines(records)


def _write(loaded: LoadedMatch) -> Json:
    match, names = loaded.match, [player.name for player in loaded.players]
    about = {key: getattr(match, key) for key in ("started_at", "ended_at", "voided", "with_bots")}
    return serializers.RecordSerializer.write(
        match.record | about | {"id": match.pk, "players": names}
    )
