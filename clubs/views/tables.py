"""The season's table that a request asks for: as a page's context, and as CSV."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext

from accounts.visits import visitor_of
from clubs.honours import race_of, records_of
from clubs.models import ALL_GAMES, Club
from clubs.queries import find_shown_club
from clubs.seasons import planned_season, present_season, table_of
from common.pages import fresh_page
from common.spreadsheets import Spreadsheet, as_text_cell
from common.times import site_day
from frontend.catalogue import offered_games
from games.engine import GAMES


def table_context(request: HttpRequest, club: Club) -> dict[str, Any]:
    game, starts_on = request.GET.get("game", ALL_GAMES), request.GET.get("season", "")
    if game not in (ALL_GAMES, *GAMES):
        raise Http404
    stored = {season.starts_on.isoformat(): season for season in club.seasons.all()}
    season = stored.get(starts_on) or present_season(club)
    rows = table_of(season, game)
    return {
        "club": club,
        "games": offered_games().values(),
        "chosen": game,
        "chosen_title": GAMES[game].title if game in GAMES else None,
        "season": season,
        "is_over": season.ends_on < site_day(),
        "earlier": next((one for one in stored.values() if one.ends_on < season.starts_on), None),
        "planned": planned_season(club),
        "rows": rows,
        "race": race_of(season, game, rows),
        "records": records_of(season) if game in (ALL_GAMES, "fox") else {},
    }


@fresh_page
def spreadsheet(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_shown_club(club_id, visitor_of(request))
    shown = table_context(request, club)
    title = f"{club.name} {shown['chosen']}"
    sheet = Spreadsheet(title, shown["season"].starts_on, request.LANGUAGE_CODE)
    sheet.add_row(
        *(gettext("Place"), gettext("Player"), gettext("Points")),
        *(gettext("Matches"), gettext("Wins"), gettext("Average")),
    )
    for row in shown["rows"]:
        sheet.add_row(
            *(row.place, as_text_cell(row.name), sheet.number(row.points)),
            *(row.matches, row.wins, sheet.number(row.average)),
        )
    return sheet.response
