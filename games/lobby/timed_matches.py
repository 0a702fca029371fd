"""Who is in a match that will not wait for them: one with a clock, or a tournament's."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from common.database import ids_subquery
from games.tables.models import Seat, Status, in_session
from games.tables.state.paces import CLOCKED
from games.tables.state.timing import Timing

# Filter for the seats at such tables.
TIMED = Q(table__pace__in=CLOCKED) | ~Q(table__tournament="")


def timed_seats(user_ids: Collection[int]) -> QuerySet[Seat]:
    """These users' seats in such matches, also those that a bot holds."""
    return Seat.objects.filter(
        TIMED,
        in_session("table__"),
        user_id__in=ids_subquery(user_ids),
        table__status=Status.PLAYING,
    )


def playing_on_a_clock(user_ids: Collection[int]) -> set[int]:
    """Those of the users who play such a match. One whose seat a bot holds does not."""
    seats = timed_seats(user_ids).values_list("user_id", "number", "table__timing")
    return {user for user, number, timing in seats if number not in Timing.read(timing).stand_ins}


def has_rating_at_stake(user_id: int) -> bool:
    """Whether the user has a running rated match that they have not resigned."""
    seats = timed_seats([user_id]).filter(table__rated=True).values_list("number", "table__timing")
    return any(number not in Timing.read(timing).resigned for number, timing in seats)
