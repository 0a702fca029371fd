"""Working out every rating again from the results."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import F, Min, OuterRef, Subquery

from games.matches.finalizing import outcome_of
from games.matches.models import Player
from games.ratings.elo import Standing
from games.ratings.ledger import Outcome, entries_for
from games.ratings.models import Rating, RatingChange

_BATCH = 2000


class Rebuilt(NamedTuple):
    matches: int
    ratings: int
    changed: int  # the ratings that had been stored with other numbers, or not at all


@transaction.atomic
def rebuild_ratings() -> Rebuilt:
    """Write the ledger and the ratings afresh. Matches that end meanwhile wait for it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Rating._meta.db_table} IN EXCLUSIVE MODE")
    outcomes = list(_rated_outcomes())
    RatingChange.objects.all().delete()
    standings: dict[tuple[int, str], Standing] = defaultdict(Standing)
    waiting: list[RatingChange] = []
    for outcome in outcomes:
        before = [standings[user_id, outcome.game] for user_id in outcome.user_ids]
        for entry, standing in zip(entries_for(outcome, before), before, strict=True):
            standings[entry.user_id, entry.game] = standing.after(entry.change)
            waiting.append(entry)
        if len(waiting) >= _BATCH:
            RatingChange.objects.bulk_create(waiting)
            waiting = []
    RatingChange.objects.bulk_create(waiting)

    stored = {(row.user_id, row.game): row.standing for row in Rating.objects.all()}
    changed = sum(stored.get(key) != standings.get(key) for key in stored.keys() | standings.keys())
    Rating.objects.all().delete()
    Rating.objects.bulk_create(
        [
            Rating(user_id=user_id, game=game, rating=standing.rating, matches=standing.matches)
            for (user_id, game), standing in standings.items()
        ],
        batch_size=_BATCH,
    )
    return Rebuilt(len(outcomes), len(standings), changed)


def _rated_outcomes() -> Iterator[Outcome]:
    """In the order in which they were finalized."""
    same_match = Player.objects.filter(match=OuterRef("match")).values("match")
    players = (
        Player.objects.filter(match__rated=True)
        .select_related("match")
        .defer("figures", "match__record")
        .annotate(first=Subquery(same_match.annotate(first=Min("id")).values("first")))
        .order_by(F("first"), "seat")
    )
    for match, seats in groupby(players.iterator(_BATCH), lambda player: player.match):
        yield outcome_of(match, list(seats))
