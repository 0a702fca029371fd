"""The result of a match that not everyone saw through."""

from collections.abc import Set

from games.engine import Match
from games.engine.game import Json
from games.tables.state.snapshot import TableSnapshot


def ranked_result(match: Match, reason: str, forfeited: Set[int]) -> Json:
    """Rank a match as it stands. Those who forfeit share the place after those who stayed."""
    places = match.game.places(match.position)
    stayed = [place for seat, place in enumerate(places) if seat not in forfeited]
    return {
        "reason": reason,
        "places": [
            1 + (len(stayed) if seat in forfeited else sum(other < place for other in stayed))
            for seat, place in enumerate(places)
        ],
        "forfeited": sorted(forfeited),
    }


def result_with_forfeits(table: TableSnapshot, match: Match, reason: str) -> Json:
    """Rank a match in which the people whose seats bots hold forfeit."""
    forfeited = table.timing.stand_ins
    if table.terms.total_forfeit_calls_off and len(forfeited) == table.size:
        return called_off("abandoned")
    return ranked_result(match, reason, forfeited)


def called_off(reason: str) -> Json:
    return {"reason": reason, "places": None, "forfeited": []}
