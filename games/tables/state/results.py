"""The result of a match that not everyone saw through."""

from games.engine import Match
from games.engine.game import Json
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.timing import Timing


def ranked_result(match: Match, reason: str, timing: Timing) -> Json:
    """Rank a match as it stands. The seats that bots hold forfeit: the first to leave is last."""
    # A timing that an earlier version stored has no departures, and its forfeits share a place.
    standings = [
        (True, -timing.departures.get(seat, 0)) if seat in timing.stand_ins else (False, place)
        for seat, place in enumerate(match.game.places(match.position))
    ]
    return {
        "reason": reason,
        "places": [1 + sum(other < own for other in standings) for own in standings],
        "forfeited": sorted(timing.stand_ins),
    }


def result_with_forfeits(table: TableSnapshot, match: Match, reason: str) -> Json:
    """Rank a match with forfeits, or call it off if all forfeit and the table's terms say so."""
    if table.terms.total_forfeit_calls_off and len(table.timing.stand_ins) == table.size:
        return called_off("abandoned")
    return ranked_result(match, reason, table.timing)


def called_off(reason: str) -> Json:
    return {"reason": reason, "places": None, "forfeited": []}
