"""A finished match, move by move: as a seat saw it, or with all cards open."""

from itertools import islice
from typing import Literal

from games.engine import Match
from games.engine.game import Json
from games.engine.records import read_record
from games.matches.models import FinishedMatch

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
