"""Records, one at a time and in bulk."""

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import StreamingHttpResponse
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.visits import visitor_of
from common.api import with_etag
from games.engine.game import Json
from games.matches.api import serializers
from games.matches.api.bulk import bulk_route, stream_matches
from games.matches.api.loading import LoadedMatch, load_match, load_matches
from games.matches.models import FinishedMatch

LINES = "application/x-ndjson"


@gzip_page
@extend_schema(responses=serializers.RecordSerializer)
@api_view(["GET", "HEAD"])
def record(request: Request, match_id: str) -> Response:
    """All that is needed to play the match again."""
    loaded = load_match(match_id, visitor_of(request), with_record=True)
    download = f'attachment; filename="ravspel-{loaded.match.game}-{loaded.match.pk}.json"'
    written = _write(loaded, loaded.match.record)
    return with_etag(request, Response(written, headers={"Content-Disposition": download}))


@bulk_route(LINES)
def record_lines(request: Request) -> StreamingHttpResponse:
    """Public records, newest first, one a line. A `Link` header names the next thousand."""
    return stream_matches(request, LINES, _encode)


def _encode(ids: list[str]) -> bytes:
    stored = FinishedMatch.objects.filter(pk__in=ids)
    texts = dict(stored.values_list("pk", Cast("record", TextField())))
    records = [
        _write(one, _parse_lightly(texts[one.match.pk]))
        for one in load_matches(ids, with_ratings=False)
    ]
    return msgspec.json.Encoder().encode_lines(records)


def _parse_lightly(text: str) -> Json:
    """A stored record with its long lists left as JSON. As objects they take ten times the room."""
    parts = msgspec.json.decode(msgspec.json.format(text, indent=-1), type=dict[str, msgspec.Raw])
    return {
        key: part if key in ("moves", "shuffles") else msgspec.json.decode(part)
        for key, part in parts.items()
    }


def _write(loaded: LoadedMatch, stored: Json) -> Json:
    match, names = loaded.match, [player.name for player in loaded.players]
    about = {key: getattr(match, key) for key in ("started_at", "ended_at", "voided", "with_bots")}
    return serializers.RecordSerializer.write(stored | about | {"id": match.pk, "players": names})
