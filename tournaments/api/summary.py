"""A tournament as the API describes it."""

from datetime import datetime

from common.times import iso_time
from games.engine.game import Json
from tournaments.models import Correction, Heat, Tournament
from tournaments.running.scoreboard import Scoreboard, corrections_of

_SHOWN = (
    *("id", "name", "status", "game", "options", "pace", "format", "table_size", "final_table"),
    *("advance", "house_bots", "check_in_minutes", "check_in_open", "break_seconds", "cap_minutes"),
    *("private", "rated", "min_rating", "max_rating", "max_players"),
    *("repeat", "time_zone", "series"),
)


def describe_terms(tournament: Tournament) -> Json:
    return {
        **{field: getattr(tournament, field) for field in _SHOWN},
        "organiser": tournament.organiser.name,
        "planned_rounds": None if tournament.is_knockout else tournament.rounds,
        "starts_at": _iso_time(tournament.starts_at),
        "next_round_at": _iso_time(tournament.next_round_at),
        "cause": tournament.cause or None,
    }


def describe_tournament(tournament: Tournament) -> Json:
    board, corrections = Scoreboard(tournament), corrections_of(tournament)
    return {
        **describe_terms(tournament),
        "rounds": [_describe_round(board, heats, corrections) for heats in board.rounds],
        "standings": [
            {
                "username": board.name_of(line.player),
                "points": float(line.points),
                "opponents_points": float(line.opponents),
                "first_places": line.firsts,
                "lot": line.lot,
                "entry": str(line.player),
            }
            for line in board.lines
        ],
        "entries": [
            {"id": str(entry.pk), "username": board.name_of(entry.pk), "state": entry.state}
            for entry in board.entries.values()
        ],
    }


def _describe_round(
    board: Scoreboard, heats: list[Heat], corrections: dict[int, list[Correction]]
) -> Json:
    return {
        "number": heats[0].round,
        "final": heats[0].is_final,
        "tables": [
            {
                "id": heat.table_id,
                "players": [board.name_of(player) for player in heat.lineup],
                "scored": heat.scored,
                "places": heat.places,
                "corrections": [
                    {"by": one.by.name, "before": one.before, "reason": one.reason}
                    for one in corrections.get(heat.pk, [])
                ],
            }
            for heat in heats
            if heat.table_id
        ],
        "byes": [board.name_of(heat.lineup[0]) for heat in heats if not heat.table_id],
    }


def _iso_time(moment: datetime | None) -> str | None:
    return iso_time(moment.timestamp()) if moment else None
