"""A copy of what was reported, as it was. It holds chat and names, and never a card."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.engine.game import Json
from games.moderation.models import KeptName, Report
from games.tables.chat.models import PHRASES, Line
from games.tables.models import Status, Table

_LINES_BEFORE, _LINES_AFTER = 30, 10


def record_name(user: User) -> KeptName:
    name = "" if user.is_deleted else user.name
    kept = KeptName.objects.filter(user=user, name=name).first() or KeptName(user=user, name=name)
    kept.used_at = timezone.now()
    # Never the name again: the account may have been deleted since it was read.
    kept.save(update_fields=["used_at"] if kept.pk else None)
    return kept


def gather_evidence(subject: User | None, table: Table | None, line: Line | None) -> Json:
    seats = list(table.seats.select_related("user")) if table else []
    lines = _lines_round(table, line) if table else []
    people = {subject, *(seat.user for seat in seats), *(one.user for one in lines)}
    names = {user.pk: record_name(user).pk for user in people if user}
    return {
        "name": subject and names[subject.pk],
        "move": table and table.seq,
        "seats": [names[seat.user_id] for seat in seats if seat.user_id],
        "lines": [
            {
                "id": one.pk,
                "name": names[one.user_id],
                "text": one.text,
                "phrase": one.phrase,
                "spectator": one.spectator,
                "at": one.said_at.isoformat(),
            }
            for one in lines
        ],
    }


def read_evidence(reports: Sequence[Report], reader: User) -> list[Json]:
    """Each report's evidence, with the names filled in."""
    keys = {
        key
        for evidence in (report.evidence for report in reports if report.evidence)
        for key in (evidence["name"], *evidence["seats"], *(x["name"] for x in evidence["lines"]))
    }
    names = KeptName.objects.select_related("user").in_bulk(keys - {None})
    playing = set(_running_matches_of(reader).values_list("id", flat=True))
    return [
        _filled_in(report, names, report.table_id in playing) if report.evidence else {}
        for report in reports
    ]


def readable_lines(reader: User) -> QuerySet[Line]:
    """The chat lines that a user may read: not the spectators' in a match that they play."""
    lines = Line.objects.select_related("user")
    return lines.exclude(spectator=True, table__in=_running_matches_of(reader))


def shown_lines(lines: Iterable[Line]) -> list[Json]:
    return [
        {
            "id": line.pk,
            "user": line.user,
            "name": line.user.name,
            "text": line_text(line.text, line.phrase),
            "spectator": line.spectator,
            "at": line.said_at,
            "hidden": line.hidden,
            "can_hide": not line.hidden,
            "table_id": line.table_id,
        }
        for line in lines
    ]


def line_text(text: str, phrase: str) -> str:
    return text or gettext(PHRASES[phrase])


def _running_matches_of(user: User) -> QuerySet[Table]:
    return Table.objects.filter(seats__user=user, status=Status.PLAYING)


def _lines_round(table: Table, line: Line | None) -> list[Line]:
    lines = Line.objects.filter(table=table).select_related("user")
    before = lines.filter(pk__lte=line.pk) if line else lines
    after = lines.filter(pk__gt=line.pk).order_by("pk")[:_LINES_AFTER] if line else []
    return [*list(before.order_by("-pk")[:_LINES_BEFORE])[::-1], *after]


def _filled_in(report: Report, names: dict[int, KeptName], reader_plays: bool) -> Json:
    evidence = report.evidence
    kept = [line for line in evidence["lines"] if not (line["spectator"] and reader_plays)]
    still_there = Line.objects.filter(pk__in=[line["id"] for line in kept])
    hidden = dict(still_there.values_list("pk", "hidden"))
    return {
        "name": names.get(evidence["name"]),
        "move": evidence["move"],
        "seats": [names[key] for key in evidence["seats"]],
        "lines": [
            line
            | {
                "user": names[line["name"]].user,
                "name": str(names[line["name"]]),
                "text": line_text(line["text"], line["phrase"]),
                "at": datetime.fromisoformat(line["at"]),
                "hidden": hidden.get(line["id"], False),
                "can_hide": hidden.get(line["id"]) is False,
                "reported": line["id"] == report.line_id,
            }
            for line in kept
        ],
    }
