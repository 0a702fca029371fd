"""Loading matches with their players for the API: one, or a page at a time."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from accounts.models import User
from accounts.names import find_account
from common.paging import Pagination
from games.matches.models import FinishedMatch, Player
from games.matches.queries import find_visible_match, rating_changes
from games.ratings.models import RatingChange

_SHOWN = (
    *("match", "seat", "bot_name", "kept_name", "total", "place", "by_token"),
    *("user__username", "user__guest_name", "user__is_guest", "user__is_bot"),
)


class LoadedMatch(NamedTuple):
    match: FinishedMatch
    players: list[Player]
    ratings: list[RatingChange] | None  # by seat. They are not loaded with a record


def find_player(name: str) -> User:
    if (user := find_account(name)) is None:
        raise NotFound(_("There is no player of that name."))
    return user


def page_of_ids(request: Request, query: dict[str, Any], cursor: Pagination) -> list[str]:
    """The ids of a page of public matches, newest first, for what a `MatchFilter` has read."""
    of_match = {
        "private": False,
        "game": query.get("game"),
        "table__tournament": query.get("tournament"),
    }
    ended = {"ended_at__gte": query.get("since"), "ended_at__lt": query.get("until")}
    rows: QuerySet[Any]
    if "player" in query:
        key, rows = "match_id", Player.objects.filter(user=find_player(query["player"]))
        of_match = {f"match__{name}": value for name, value in of_match.items()}
    else:
        key, rows = "table_id", FinishedMatch.objects.all()
    wanted = {name: value for name, value in (of_match | ended).items() if value is not None}
    cursor.ordering = ("-ended_at", key)
    page = cursor.paginate_queryset(rows.filter(**wanted).values(key, "ended_at"), request)
    return [row[key] for row in page]


def load_match(match_id: str, user: User | None, *, with_record: bool = False) -> LoadedMatch:
    return _load([find_visible_match(match_id, user, with_record=with_record)], not with_record)[0]


def load_matches(
    ids: list[str], *, with_records: bool = False, with_ratings: bool = True
) -> list[LoadedMatch]:
    """The matches of these ids, in the same order."""
    unread = ["counts"] if with_records else ["counts", "record"]
    found = FinishedMatch.objects.defer(*unread).in_bulk(ids)
    return _load([found[match_id] for match_id in ids], with_ratings)


def _load(matches: list[FinishedMatch], with_ratings: bool) -> list[LoadedMatch]:
    players = _players_of([match.pk for match in matches])
    rated = {match.pk for match in matches if match.rated and with_ratings}
    changes = rating_changes(rated)
    return [
        LoadedMatch(
            match,
            players[match.pk],
            [changes[match.pk, one.user_id] for one in players[match.pk] if match.pk in rated]
            or None,
        )
        for match in matches
    ]


def _players_of(ids: list[str]) -> dict[str, list[Player]]:
    """The players of each match. Django's prefetching would take twice the time."""
    players: dict[str, list[Player]] = {match_id: [] for match_id in ids}
    for player in Player.objects.filter(match_id__in=ids).select_related("user").only(*_SHOWN):
        players[player.match_id].append(player)
    return players
