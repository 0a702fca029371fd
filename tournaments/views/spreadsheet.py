"""The results as CSV, in the form that a spreadsheet of the reader's language opens."""

import csv
from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from common.spreadsheets import as_text_cell
from tournaments.models import Heat
from tournaments.running.changes import find_tournament
from tournaments.running.scoreboard import Scoreboard
from tournaments.views.context import shown_name

# The separator, and the decimal sign.
_DIALECTS = {"en": (",", "."), "sv": (";", ",")}


@require_safe
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = Scoreboard(find_tournament(tournament_id))
    language = request.GET.get("language", "")
    language = language if language in _DIALECTS else request.LANGUAGE_CODE
    separator, decimal_sign = _DIALECTS[language]

    def number(value: Fraction | None) -> str:
        return "" if value is None else f"{float(value):.3f}".replace(".", decimal_sign)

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
    download = f'attachment; filename="{slugify(tournament.name) or "ravspel"}-{day}.csv"'
    response = HttpResponse(
        # Without this mark, Excel does not read the file as UTF-8.
        "\ufeff",
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": download},
    )
    writer = csv.writer(response, delimiter=separator)
    with translation.override(language):
        writer.writerow(
            [
                *(gettext("Place"), gettext("Player"), gettext("Points")),
                *(gettext("Opponents' points"), gettext("First places")),
                *(_title_of(heats[0]) for heats in board.rounds),
                *(gettext("Date"), gettext("Did not come")),
            ]
        )
        for place, line in enumerate(board.lines, 1):
            writer.writerow(
                [
                    *(place, as_text_cell(shown_name(board, line.player)), number(line.points)),
                    *(number(line.opponents), line.firsts),
                    *(number(by_round.get((line.player, round))) for round in rounds),
                    *(day, " + ".join(map(_title_of, missed.get(line.player, [])))),
                ]
            )
    return response


def _title_of(heat: Heat) -> str:
    return (
        gettext("Final") if heat.is_final else gettext("Round %(number)s") % {"number": heat.round}
    )
