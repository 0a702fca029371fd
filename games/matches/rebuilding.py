"""Working out every rating again from the results."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Min, OuterRef, Subquery

from accounts.models import User
from games.matches.finalizing import outcome_of
from games.matches.models import FinishedMatch, Player
from games.ratings import ledger
from games.ratings.elo import Standing
from games.ratings.models import Rating, RatingChange, Reason

_BATCH = 2000

# By game and user.
_Standings = dict[str, dict[int, Standing]]


class Rebuilt(NamedTuple):
    matches: int
    ratings: int
    changed: int  # the ratings that had been stored with other numbers, or not at all


class _Step(NamedTuple):
    match_id: str
    reason: Reason
    at: datetime


@transaction.atomic
def rebuild_ratings() -> Rebuilt:
    """Write the ledger and the ratings afresh. Matches that end meanwhile wait for it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Rating._meta.db_table} IN EXCLUSIVE MODE")
    outcomes = {outcome.match_id: outcome for outcome in _rated_outcomes()}
    steps = list(_steps(outcomes))
    RatingChange.objects.all().delete()
    amended = {step.match_id for step in steps if step.reason != Reason.PLAYED}
    standings: _Standings = defaultdict(lambda: defaultdict(Standing))
    played: dict[str, list[RatingChange]] = {}
    waiting: list[RatingChange] = []
    for match_id, reason, at in steps:
        in_game = standings[outcomes[match_id].game]
        if reason == Reason.PLAYED:
            entries = ledger.entries_for(outcomes[match_id], in_game)
        else:
            entries = ledger.amendments(played[match_id], reason, at, in_game)
        if match_id in amended:
            played.setdefault(match_id, entries)
        in_game |= {
            one.user_id: ledger.standing_after(in_game[one.user_id], one) for one in entries
        }
        waiting += entries
        if len(waiting) >= _BATCH:
            RatingChange.objects.bulk_create(waiting)
            waiting = []
    RatingChange.objects.bulk_create(waiting)
    return Rebuilt(len(outcomes), sum(map(len, standings.values())), _store_ratings(standings))


def _rated_outcomes() -> Iterator[ledger.Outcome]:
    """The rated matches, in the order in which they were finalized."""
    same_match = Player.objects.filter(match=OuterRef("match")).values("match")
    players = (
        Player.objects.filter(match__rated=True)
        .select_related("match")
        .defer("figures", "match__record", "match__counts")
        .annotate(first=Subquery(same_match.annotate(first=Min("id")).values("first")))
        .order_by("first", "seat")
    )
    for match, seats in groupby(players.iterator(_BATCH), lambda player: player.match):
        yield outcome_of(match, list(seats))


def _steps(outcomes: dict[str, ledger.Outcome]) -> Iterator[_Step]:
    """The ratings to redo: in the ledger's order, and then those that the ledger has lost."""
    booked = RatingChange.objects.values("match_id", "reason", "made_at").annotate(first=Min("id"))
    counting: dict[str, bool] = {}
    for match_id, reason, at in booked.order_by("first").values_list(
        "match_id", "reason", "made_at"
    ):
        if match_id in outcomes and (reason == Reason.PLAYED) != (match_id in counting):
            counting[match_id] = reason != Reason.VOIDED
            yield _Step(match_id, Reason(reason), at)
    voided = set(FinishedMatch.objects.filter(voided=True).values_list("pk", flat=True))
    for match_id, outcome in outcomes.items():
        if match_id not in counting:
            yield _Step(match_id, Reason.PLAYED, outcome.ended_at)
        if counting.get(match_id, True) == (match_id in voided):
            reason = Reason.VOIDED if match_id in voided else Reason.RESTORED
            yield _Step(match_id, reason, outcome.ended_at)


def _store_ratings(standings: _Standings) -> int:
    """Store the standings, and count the changed. Rows stay: a match may wait for one."""
    rows = {(row.game, row.user_id): row for row in Rating.objects.all()}
    right = {(game, user): now for game in standings for user, now in standings[game].items()}
    wrong = []
    for key in rows.keys() | right.keys():
        row, standing = rows.get(key), right.get(key, Standing())
        if row is None:
            user = User.objects.get(pk=key[1])
            row = Rating.objects.create(game=key[0], user=user, board=ledger.board_of(user))
        if row.standing != standing:
            row.rating, row.matches = standing
            wrong.append(row)
    Rating.objects.bulk_update(wrong, ["rating", "matches"], _BATCH)
    return len(wrong)
