"""A person's results: their names, the download, and a guest's log-in. They outlast the account."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce, NullIf

from accounts.models import User
from games.engine.game import Json
from games.matches.models import FinishedMatch, Player
from games.matches.statistics import move_between_careers
from games.tables.models import Seat
from games.tables.personal_data import hand_over_seats
from games.tables.store.names import seats_named_by


def export_matches(user: User) -> list[Json]:
    of_match = {name: F(f"match__{name}") for name in ("game", "rated", "started_at", "voided")}
    own = ("match_id", "ended_at", "seat", "total", "place", "forfeited", "figures")
    name = Coalesce(NullIf("kept_name", Value("")), Value(user.name))
    return [dict(row) for row in user.results.order_by("id").values(*own, **of_match, name=name)]


def copy_seat_names(user: User, **_: Any) -> None:
    """Give the results of the user's matches the names that their seats have been given."""
    copy_names_at(seats_named_by(user).values_list("table", flat=True))


def copy_names_at(table_ids: Iterable[str]) -> None:
    """Give these tables' results the names that their seats keep."""
    seat = Seat.objects.filter(table=OuterRef("match"), number=OuterRef("seat"))
    name = Subquery(seat.values("kept_name"))
    results = Player.objects.filter(match__in=table_ids, bot="")
    results.filter(~Q(kept_name=name)).update(kept_name=name)


def hand_over_results(guest: User, account: User) -> None:
    """Move a guest's seats to the account, and with each its result and that result's sums."""
    matches = FinishedMatch.objects.filter(pk__in=guest.results.values("match")).order_by("pk")
    list(matches.select_for_update(no_key=True).values_list("pk"))
    # The seats go first, so that a match that is finalized from now on is the account's.
    hand_over_seats(guest, account)
    moving = guest.results.exclude(match__in=account.results.values("match"))
    moving = moving.exclude(match__in=guest.seats.values("table"))
    counted = moving.filter(place__isnull=False, match__voided=False, match__table__preset=False)
    for game in sorted(set(counted.values_list("match__game", flat=True))):
        move_between_careers(game, list(counted.filter(match__game=game)), guest.pk, account.pk)
    guest.careers.filter(matches=0).delete()
    if moving.update(user=account):
        copy_seat_names(account)
