"""What a challenge's page compares its reader with: other players, the bots and the whole field."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.utils.formats import number_format

from accounts.blocking import blocked_by
from accounts.models import User
from common.database import ids_subquery
from games.challenges.deals import COMPARED_LEVELS, POINT
from games.challenges.models import Attempt, Challenge, Deal
from games.challenges.results import Field, best_attempts
from games.challenges.sending import groups_of
from games.tables.views.forms import LEVEL_NAMES

_BEST_OF_THE_DAY, _MOST_ROWS = 5, 50
_FEWEST_CHARTED = 2


class Row(NamedTuple):
    """A player or a bot. `deals` has a score, and a match to watch, for each that may be shown."""

    score: int | None
    deals: list[tuple[str, str | None]]
    attempt: Attempt | None = None
    place: int | None = None
    level: str = ""

    @property
    def total(self) -> str:
        return write_score(self.score)


def write_score(score: int | None) -> str:
    """Write a score with its sign, such as +12.3."""
    if score is None:
        return "…"
    sign = "+" if score > 0 else "\N{MINUS SIGN}" if score else ""
    return sign + number_format(round(abs(score) / POINT, 1), 1 if score % POINT else 0)


def compare(challenge: Challenge, user: User | None, own: Attempt | None) -> dict[str, Any]:
    """Single deals are shown only as far as the reader has played."""
    field, played = Field(challenge), len(own.scores) if own else 0
    attempts = _others(challenge, user) + ([own] if own and played else [])
    tables = defaultdict(list)
    for deal in Deal.objects.filter(attempt__in=attempts, number__lt=played).order_by("number"):
        tables[deal.attempt_id].append(deal.table_id)
    rows = [
        Row(
            one.score,
            list(zip(map(write_score, one.scores), tables[one.pk], strict=False)),
            one,
            field.place_of(one.score or 0) if field.includes(one) else None,
        )
        for one in attempts
    ]
    for level in COMPARED_LEVELS if challenge.bot_scores else ():
        scores = challenge.bot_scores[level]
        deals: list[tuple[str, str | None]] = [(write_score(one), None) for one in scores[:played]]
        rows.append(Row(sum(scores), deals, level=str(LEVEL_NAMES[level])))
    rows.sort(key=lambda row: (row.score is not None, -(row.score or 0)))
    context = {"rows": rows, "players": field.players, "played": played}
    if own and own.score is not None:
        context |= {"total": write_score(own.score), "place": field.place_of(own.score)}
        context["is_banned"] = own.is_counted and not field.includes(own)
        if field.players >= _FEWEST_CHARTED:
            context["bars"] = _bars(field, own.score)
    return context


def _others(challenge: Challenge, user: User | None) -> list[Attempt]:
    """The best, and the best in the reader's clubs."""
    attempts = best_attempts()
    if user:
        attempts = attempts.exclude(user__in=[user.pk, *blocked_by(user.pk)])
    most = _BEST_OF_THE_DAY if challenge.day else _MOST_ROWS
    found = list(attempts.filter(challenge=challenge)[:most])
    fellows = {pk for group in groups_of(user) for pk in group.user_ids} if user else set()
    if not (fellows := fellows - {one.user_id for one in found}):
        return found
    # Found by their users and read by their ids. Asked for both at once, with a score or an order,
    # the database walks the whole field.
    theirs = challenge.attempts.filter(user__in=ids_subquery(fellows)).values_list("pk", flat=True)
    return found + list(attempts.filter(pk__in=ids_subquery(list(theirs)))[:_MOST_ROWS])


def _bars(field: Field, score: int) -> list[dict[str, Any]]:
    spans = field.spans(score)
    most = max(span.players for span in spans)
    return [
        {
            "low": write_score(span.low * POINT),
            "high": write_score(span.high * POINT),
            "players": span.players,
            "height": max(1, round(100 * span.players / most)),
            "is_own": span.low <= score // POINT < span.high,
        }
        for span in spans
    ]
