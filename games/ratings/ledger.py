"""Changing ratings. Every change is an entry in the ledger."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.ratings.elo import Standing, rating_changes
from games.ratings.models import Board, Rating, RatingChange, Reason

# By user.
Standings = Mapping[int, Standing]


class Outcome(NamedTuple):
    """All that rating needs to know of a match. The users and places are by seat."""

    match_id: str
    game: str
    ended_at: datetime
    user_ids: Sequence[int]
    places: Sequence[int]


def rate_match(outcome: Outcome) -> None:
    """Change the ratings of a match's players, in the transaction that stores its result."""
    ratings = _locked(outcome.game, outcome.user_ids)
    _store_entries(entries_for(outcome, _standings(ratings)), ratings)


def amend_match(match_id: str, reason: Reason) -> None:
    """Take back a match's changes, or give them again, on top of the ratings as they are now."""
    played = RatingChange.objects.filter(match_id=match_id, reason=Reason.PLAYED).order_by("id")
    games, user_ids = zip(*played.values_list("game", "user_id"), strict=True)
    ratings = _locked(games[0], user_ids)
    _store_entries(amendments(list(played), reason, timezone.now(), _standings(ratings)), ratings)


def entries_for(outcome: Outcome, standings: Standings) -> list[RatingChange]:
    before = [standings[user_id] for user_id in outcome.user_ids]
    changes = rating_changes(before, outcome.places)
    return [
        RatingChange(
            user_id=user_id,
            game=outcome.game,
            match_id=outcome.match_id,
            before=standing.rating,
            change=change,
            made_at=outcome.ended_at,
        )
        for user_id, standing, change in zip(outcome.user_ids, before, changes, strict=True)
    ]


def amendments(
    played: Sequence[RatingChange], reason: Reason, at: datetime, standings: Standings
) -> list[RatingChange]:
    return [
        RatingChange(
            user_id=entry.user_id,
            game=entry.game,
            match_id=entry.match_id,
            reason=reason,
            before=standings[entry.user_id].rating,
            change=reason.sign * entry.change,
            made_at=at,
        )
        for entry in played
    ]


def standing_after(standing: Standing, entry: RatingChange) -> Standing:
    return Standing(standing.rating + entry.change, standing.matches + Reason(entry.reason).sign)


def board_of(user: User) -> Board:
    return Board.NONE if user.is_deleted else Board.BOTS if user.is_bot else Board.PEOPLE


def _locked(game: str, user_ids: Sequence[int]) -> dict[int, Rating]:
    # Rows are made and locked in one order, so two matches of one player wait for each other.
    users = User.objects.filter(pk__in=user_ids).order_by("pk")
    Rating.objects.bulk_create(
        [Rating(user=user, game=game, board=board_of(user)) for user in users],
        ignore_conflicts=True,
    )
    rows = Rating.objects.filter(game=game, user_id__in=user_ids).order_by("user_id")
    return {row.user_id: row for row in rows.select_for_update(no_key=True)}


def _standings(ratings: Mapping[int, Rating]) -> Standings:
    return {user_id: row.standing for user_id, row in ratings.items()}


def _store_entries(entries: Sequence[RatingChange], ratings: Mapping[int, Rating]) -> None:
    RatingChange.objects.bulk_create(entries)
    for entry in entries:
        row = ratings[entry.user_id]
        row.rating, row.matches = standing_after(row.standing, entry)
    Rating.objects.bulk_update(ratings.values(), ["rating", "matches"])
