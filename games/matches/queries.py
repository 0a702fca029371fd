"""Reading finished matches, as far as the one who asks may know of them."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Literal, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import NotFound
from games.engine import Match
from games.engine.game import Json
from games.engine.records import read_record
from games.matches.models import FinishedMatch, Player
from games.ratings.models import RatingChange, Reason
from games.tables.models import ID_PATTERN

RECENT_MATCHES = 500


class Rivalry(NamedTuple):
    """How often a person finished ahead of an opponent, level with them and behind them."""

    opponent: User
    name: str  # a guest's is the one from their latest match together
    ahead: int
    level: int
    behind: int


def results_of(user: User, viewer_id: int | None) -> QuerySet[Player]:
    """A person's results, newest first. An unlisted match shows only to those who played it."""
    results = Player.objects.filter(user=user).order_by("-ended_at", "match_id")
    if viewer_id == user.pk:
        return results
    visible = Q(match__private=False)
    if viewer_id is not None:
        visible |= Q(Exists(Player.objects.filter(match=OuterRef("match"), user_id=viewer_id)))
    return results.filter(visible)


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
    users = User.objects.in_bulk([row[0] for row in rows])
    names = {pk: user.name for pk, user in users.items()}
    guests = [pk for pk, user in users.items() if user.is_guest]
    played = Player.objects.filter(user__in=guests, match__in=results.values("match"))
    names.update(played.exclude(kept_name="").order_by("ended_at").values_list("user", "kept_name"))
    return [
        Rivalry(users[opponent], names[opponent], ahead, level, met - ahead - level)
        for opponent, met, ahead, level in rows
    ]


def find_match(match_id: str, *, with_record: bool = False) -> FinishedMatch:
    """Find a finished match. Its id is all that it takes, also for an unlisted one."""
    matches = FinishedMatch.objects.all() if with_record else FinishedMatch.objects.defer("record")
    found = matches.filter(pk=match_id).first() if re.fullmatch(ID_PATTERN, match_id) else None
    if found is None:
        raise NotFound("no_such_match", gettext_noop("There is no finished match with that id."))
    return found


Viewpoint = int | Literal["open"]


def viewpoints(match: FinishedMatch) -> dict[str, Viewpoint]:
    """A match's viewpoints, by the name that they have in an address."""
    return {"open": "open", **{str(seat): seat for seat in range(match.record["seats"])}}


def states_of(match: FinishedMatch, viewpoint: Viewpoint, first: int, count: int) -> list[Json]:
    positions = islice(read_record(match.record).positions(), first, first + count)
    return [_state(position, viewpoint) for position in positions]


def _state(match: Match, viewpoint: Viewpoint) -> Json:
    state = match.state(0 if viewpoint == "open" else viewpoint)
    if viewpoint == "open":
        state |= {"view": state["view"] | match.reveal(), "open": True}
    return state | {"legal": [], "by": None, "clock_seconds": None}
