"""Results as CSV, for statistics: a row for each seat, or for each seat and round."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

import msgspec
from django.http import StreamingHttpResponse
from rest_framework.request import Request

from common.spreadsheets import as_text_cell
from common.times import iso_time
from games.engine.game import Position
from games.engine.match import Checkpoint
from games.engine.records import read_record
from games.matches.api.bulk import Encoder, bulk_route, stream_matches
from games.matches.api.loading import load_matches
from games.matches.models import FinishedMatch, Player
from games.tables.models import Table

Row = Sequence[object]

_CSV = "text/csv"
_SHARED = (
    *("match", "game", "started_at", "ended_at", "seats", "rated", "voided", "with_bots"),
    *("reason", "seat", "player", "kind"),
)
_RESULTS = (*_SHARED, "by_token", "total", "place", "forfeited", "rating_before", "rating_change")
_ROUNDS = (*_SHARED, "round", "score", "total")


@bulk_route(_CSV)
def results(request: Request) -> StreamingHttpResponse:
    """A row for each seat of each public match. A `Link` header names the next thousand matches."""
    return _download(request, "results", _RESULTS, lambda ids: _encode(_result_rows(ids)))


@bulk_route(_CSV)
def rounds(request: Request) -> StreamingHttpResponse:
    """A row for each seat and finished round. A `Link` header names the next thousand matches."""
    return _download(request, "rounds", _ROUNDS, lambda ids: _encode(_round_rows(ids)))


def _download(request: Request, name: str, columns: Row, encode: Encoder) -> StreamingHttpResponse:
    response = stream_matches(request, f"{_CSV}; charset=utf-8", encode, _encode([columns]))
    response["Content-Disposition"] = f'attachment; filename="ravspel-{name}.csv"'
    return response


def _result_rows(ids: list[str]) -> Iterator[Row]:
    for match, players, ratings in load_matches(ids):
        forfeited = match.result["forfeited"] if match.result else []
        for seat, (player, shared) in enumerate(zip(players, _shared(match, players), strict=True)):
            rating = (ratings[seat].before, ratings[seat].change) if ratings else (None, None)
            yield *shared, player.by_token, player.total, player.place, seat in forfeited, *rating


def _round_rows(ids: list[str]) -> Iterator[Row]:
    checkpoints = dict(Table.objects.filter(id__in=ids).values_list("id", "checkpoint"))
    for match, players, _ in load_matches(ids, with_records=True, with_ratings=False):
        seats = _shared(match, players)
        last_deal = msgspec.convert(checkpoints[match.pk], Checkpoint)
        for number, end in enumerate(_ends_of_rounds(match, last_deal), 1):
            for shared, score, total in zip(seats, end.scores[-1], end.totals, strict=True):
                yield *shared, number, score, total


def _shared(match: FinishedMatch, players: list[Player]) -> list[Row]:
    """The cells that begin each seat's rows in both files."""
    times = (iso_time(moment.timestamp()) for moment in (match.started_at, match.ended_at))
    about = (match.pk, match.game, *times, len(players), match.rated, match.voided, match.with_bots)
    reason = match.result["reason"] if match.result else None
    return [(*about, reason, one.seat, as_text_cell(one.name), one.kind) for one in players]


def _ends_of_rounds(match: FinishedMatch, last_deal: Checkpoint) -> list[Position]:
    """The position after each finished round. Only the last round has to be played again."""
    record = read_record(match.record)
    *_, end = record.positions(last_deal)
    scores = end.position.scores
    return [record.game.start(record.setup, scores[: done + 1]) for done in range(len(scores))]


def _encode(rows: Iterable[Row]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(
        [str(cell).lower() if isinstance(cell, bool) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()
