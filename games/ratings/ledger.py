"""Changing ratings. Every change is an entry in the ledger."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.ratings.elo import Standing, rating_changes
from games.ratings.models import Rating, RatingChange


class Outcome(NamedTuple):
    """All that rating needs to know of a match. The users and places are by seat."""

    match_id: str
    game: str
    ended_at: datetime
    user_ids: Sequence[int]
    places: Sequence[int]


def rate_match(outcome: Outcome) -> None:
    """Call this in the transaction that stores the result."""
    # Rows are made and locked in one order, so two matches of one player wait for each other.
    in_order = sorted(outcome.user_ids)
    Rating.objects.bulk_create(
        [Rating(user_id=user_id, game=outcome.game) for user_id in in_order], ignore_conflicts=True
    )
    rows = Rating.objects.filter(game=outcome.game, user_id__in=in_order).order_by("user_id")
    ratings = {row.user_id: row for row in rows.select_for_update(no_key=True)}
    entries = entries_for(outcome, [ratings[user_id].standing for user_id in outcome.user_ids])
    RatingChange.objects.bulk_create(entries)
    for entry in entries:
        row = ratings[entry.user_id]
        row.rating, row.matches = row.standing.after(entry.change)
    Rating.objects.bulk_update(ratings.values(), ["rating", "matches"])


def entries_for(outcome: Outcome, standings: Sequence[Standing]) -> list[RatingChange]:
    changes = rating_changes(standings, outcome.places)
    return [
        RatingChange(
            user_id=user_id,
            game=outcome.game,
            match_id=outcome.match_id,
            before=standing.rating,
            change=change,
            made_at=outcome.ended_at,
        )
        for user_id, standing, change in zip(outcome.user_ids, standings, changes, strict=True)
    ]
