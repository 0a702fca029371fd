"""The names that seats keep when their owners take other names."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.tables.models import LIVE, Seat
from games.tables.state.timing import Timing
from games.tables.store.queries import names_of, number_duplicates


def seats_named_by(user: User) -> QuerySet[Seat]:
    """The seats that are or were the user's, and those that have kept the user's name."""
    return Seat.objects.filter(Q(user=user) | Q(removed_user=user) | Q(named_after=user))


def keep_final_names(seats: Sequence[Seat]) -> None:
    """Have the seats of a finished match keep the names that they show, with their numbers."""
    for seat, name in zip(seats, names_of(seats), strict=True):
        if name != seat.kept_name:
            keep_name(seat, name)


def keep_past_names(user: User) -> None:
    """Store a guest's name on the seats that are not to follow its next one."""
    seats = seats_named_by(user).filter(kept_name="").select_related("table")
    own = (seat for seat in seats if user.pk in (seat.user_id, seat.removed_user_id))
    past = [seat.pk for seat in own if not _follows_owner(seat)]
    Seat.objects.filter(pk__in=past, kept_name="").update(kept_name=user.name)


def drop_kept_names(user: User) -> list[str]:
    """Show the user's own name wherever they still sit. Returns the tables that this changes."""
    kept = user.seats.filter(table__status__in=LIVE).exclude(kept_name="").select_related("table")
    seats = {seat.pk: seat.table_id for seat in kept if _follows_owner(seat)}
    Seat.objects.filter(pk__in=seats).update(kept_name="", named_after=None)
    return list(seats.values())


def replace_kept_names(user: User, **_: Any) -> None:
    """Give the user's seats the name that has replaced the old ones, with a number if need be.

    A tournament names its own seats, through `managing.rename_seats`.
    """
    clashes = Exists(Seat.objects.filter(table=OuterRef("table"), kept_name=user.name))
    seats = seats_named_by(user).filter(~Q(kept_name="") | clashes, table__tournament="")
    for seat in seats.select_related("user", "removed_user").order_by("pk"):
        # A seat that has only borrowed a deleted user's name takes its owner's.
        name = seat.owner.name if seat.owner and user.is_deleted else user.name
        if seat.owner == user:
            seat.named_after = None
        others = Seat.objects.filter(table=seat.table_id).exclude(pk=seat.pk)
        taken = names_of(one for one in others.select_related("user", "removed_user") if one.owner)
        keep_name(seat, number_duplicates([*taken, name])[-1])


def keep_name(seat: Seat, name: str) -> None:
    """Store a name, unless it is the owner's own and only `name_replaced` can change that."""
    owner = seat.owner
    is_lasting = not owner or (name == owner.name and (owner.is_account or owner.is_deleted))
    if (kept := "" if is_lasting else name) or seat.kept_name:
        seat.kept_name = kept
        seat.save(update_fields=["kept_name", "named_after"])


def _follows_owner(seat: Seat) -> bool:
    """Whether the seat's owner still sits there, at a table where one may change one's name."""
    table = seat.table
    has_left = seat.user_id is None or seat.number in Timing.read(table.timing).resigned
    return table.status in LIVE and not table.tournament and not has_left
