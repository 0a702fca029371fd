"""The results as CSV, in the form that a spreadsheet of the reader's language opens."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from common.spreadsheets import DIALECTS, Spreadsheet, as_text_cell
from tournaments.models import Heat
from tournaments.running.changes import find_tournament
from tournaments.running.scoreboard import Scoreboard
from tournaments.views.context import shown_name


@require_safe
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = Scoreboard(find_tournament(tournament_id))
    language = request.GET.get("language", "")
    language = language if language in DIALECTS else request.LANGUAGE_CODE
    by_round = {
        (player, outcome.round): outcome.points(seat)
        for outcome in board.outcomes
        for seat, player in enumerate(outcome.lineup)
    }
    missed: dict[int | None, list[Heat]] = {}
    for heat in board.heats:
        for seat in heat.no_shows:
            missed.setdefault(heat.lineup[seat], []).append(heat)
    rounds = range(1, len(board.rounds) + 1)
    tournament = board.tournament
    day = tournament.held_at.astimezone(tournament.zone).date()
    sheet = Spreadsheet(tournament.name, day, language)
    number = sheet.number
    with translation.override(language):
        sheet.add_row(
            *(gettext("Place"), gettext("Player"), gettext("Points")),
            *(gettext("Opponents' points"), gettext("First places")),
            *(_title_of(heats[0]) for heats in board.rounds),
            *(gettext("Date"), gettext("Did not come")),
        )
        for place, line in enumerate(board.lines, 1):
            sheet.add_row(
                *(place, as_text_cell(shown_name(board, line.player)), number(line.points)),
                *(number(line.opponents), line.firsts),
                *(number(by_round.get((line.player, round))) for round in rounds),
                *(day, " + ".join(map(_title_of, missed.get(line.player, [])))),
            )
    return sheet.response


def _title_of(heat: Heat) -> str:
    return (
        gettext("Final") if heat.is_final else gettext("Round %(number)s") % {"number": heat.round}
    )
