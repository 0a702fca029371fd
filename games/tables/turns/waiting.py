"""Which tables wait for a person to move."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from common.database import fetch, ids_subquery
from games.tables.models import Holiday, Seat, Status, in_session
from games.tables.state.paces import pace_named
from games.tables.state.timing import Timing


class Turn(NamedTuple):
    table_id: str
    deadline: float | None


def turns_of(user_ids: Collection[int]) -> dict[int, list[Turn]]:
    """Each user's tables that wait for them, at every pace, the most urgent first."""
    playing = Seat.objects.filter(
        user_id__in=ids_subquery(user_ids), table__status=Status.PLAYING, table__paused=False
    )
    columns = ("user_id", "number", "table_id", "table__timing", "table__pace", "table__turn_hours")
    live = (
        playing.filter(in_session("table__"), table__preset=False).order_by().values_list(*columns)
    )
    over_days = list(playing.filter(over_days=True).order_by().values_list(*columns))
    holidays = fetch(Holiday, "user_id", {row[0] for row in over_days})
    turns = defaultdict(list)
    for user_id, seat, table_id, stored, pace_name, hours in (*live, *over_days):
        if (timing := Timing.read(stored)).waits_for(seat):
            pace = pace_named(pace_name, hours)
            seconds = pace.turn if timing.wait == "turn" else pace.step
            spans = [one.span for one in holidays if hours and one.user_id == user_id]
            turns[user_id].append(Turn(table_id, seconds and timing.deadline(seconds, spans)))
    return {user_id: sorted(turns[user_id], key=_urgency) for user_id in user_ids}


def waiting_tables(user_id: int) -> list[str]:
    """The ids of the tables that wait for the user, the most urgent first."""
    return [turn.table_id for turn in turns_of([user_id])[user_id]]


def _urgency(turn: Turn) -> tuple[float, str]:
    return turn.deadline or math.inf, turn.table_id
