"""Reading finished matches, as far as the one who asks may know of them."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from django.db.models import Case, Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import NotFound
from frontend.catalogue import offered_games
from games.matches.models import FinishedMatch, Player
from games.ratings.models import RatingChange, Reason
from games.tables.models import ID_PATTERN
from games.tables.terms import require_visible

RECENT_MATCHES = 500


class Rivalry(NamedTuple):
    """How often a person finished ahead of an opponent, level with them and behind them."""

    opponent: User  # with `known_as`, which for a guest is the name in their latest match together
    ahead: int
    level: int
    behind: int


def results_of(user: User, viewer_id: int | None) -> QuerySet[Player]:
    """A person's results, newest first. An unlisted match shows only to those who played it."""
    results = Player.objects.filter(user=user).order_by("-ended_at", "match_id")
    if viewer_id == user.pk:
        return results.filter(match__table__preset=False)  # a challenge lists its own deals
    visible = Q(match__private=False)
    if viewer_id is not None:
        visible |= Q(Exists(Player.objects.filter(match=OuterRef("match"), user_id=viewer_id)))
    return results.filter(visible)


def opening_game(user_id: int | None, **_: Any) -> str:
    """The game that a page of all games opens on: the user's latest, or else the first."""
    results = Player.objects.filter(user_id=user_id) if user_id else Player.objects.none()
    latest = results.order_by("-ended_at").values_list("match__game", flat=True).first()
    return latest if latest and latest in offered_games() else next(iter(offered_games()))


def with_tables(results: QuerySet[Player]) -> QuerySet[Player]:
    """Each result with its match, and everyone who played it."""
    everyone = Player.objects.select_related("user").defer("figures")
    return (
        results.select_related("match")
        .defer("figures", "match__record", "match__counts")
        .prefetch_related(Prefetch("match__players", everyone))
    )


def rating_changes(match_ids: Iterable[str]) -> dict[tuple[str, int | None], RatingChange]:
    """The rating changes of these matches, by match and user."""
    entries = RatingChange.objects.filter(match_id__in=list(match_ids), reason=Reason.PLAYED)
    return {(entry.match_id, entry.user_id): entry for entry in entries}


def rivalries(
    results: QuerySet[Player], *, against: int | None = None, most: int = 10
) -> list[Rivalry]:
    """The opponents met most often in a person's latest results, or one opponent in them all."""
    results = results.filter(place__isnull=False, match__voided=False)
    if against is None:
        results = Player.objects.filter(pk__in=results.values("pk")[:RECENT_MATCHES])
    meetings = results.annotate(
        opponent=F("match__players__user"), theirs=F("match__players__place")
    ).filter(Q(opponent__gt=F("user")) | Q(opponent__lt=F("user")))
    if against is not None:
        meetings = meetings.filter(opponent=against)
    rows = list(
        meetings.values("opponent")
        .annotate(
            met=Count("place"),
            ahead=Count("place", filter=Q(place__lt=F("theirs"))),
            level=Count("place", filter=Q(place=F("theirs"))),
        )
        .order_by("-met", "opponent")
        .values_list("opponent", "met", "ahead", "level")[:most]
    )
    played = Player.objects.filter(user=OuterRef("pk"), match__in=results.values("match"))
    latest = played.exclude(kept_name="").order_by("-ended_at").values("kept_name")[:1]
    as_guest = When(is_guest=True, then=Coalesce(Subquery(latest), "guest_name"))
    named = User.objects.annotate(known_as=Case(as_guest, default="username"))
    users = named.in_bulk([row[0] for row in rows])
    return [
        Rivalry(users[opponent], ahead, level, met - ahead - level)
        for opponent, met, ahead, level in rows
    ]


def find_match(match_id: str, *, with_record: bool = False) -> FinishedMatch:
    """Find a finished match, whoever may see it."""
    matches = FinishedMatch.objects.all() if with_record else FinishedMatch.objects.defer("record")
    found = matches.filter(pk=match_id).first() if re.fullmatch(ID_PATTERN, match_id) else None
    if found is None:
        raise NotFound("no_such_match", gettext_noop("There is no finished match with that id."))
    return found


def find_visible_match(
    match_id: str, user: User | None, *, with_record: bool = False
) -> FinishedMatch:
    """Find a finished match for someone who may see its table."""
    found = find_match(match_id, with_record=with_record)
    if found.private:
        require_visible(found.table, user)
    return found


Viewpoint = int | Literal["open"]


def viewpoints(match: FinishedMatch) -> dict[str, Viewpoint]:
    """A match's viewpoints, by the name that they have in an address."""
    return {"open": "open", **{str(seat): seat for seat in range(match.record["seats"])}}
