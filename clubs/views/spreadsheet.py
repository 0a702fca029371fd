"""A season's table as CSV."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from accounts.models import User
from accounts.views.access import user_required
from clubs.queries import find_membership
from clubs.seasons import table_of
from clubs.views.home import chosen_table
from common.pages import fresh_page
from common.spreadsheets import Spreadsheet, as_text_cell


@fresh_page
@user_required(guests=True)
def season_table(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    club = find_membership(club_id, user).club
    season, game = chosen_table(request, club)
    sheet = Spreadsheet(f"{club.name} {game}", season.starts_on, request.LANGUAGE_CODE)
    sheet.add_row(
        *(gettext("Place"), gettext("Player"), gettext("Points")),
        *(gettext("Matches"), gettext("Wins"), gettext("Average")),
    )
    for row in table_of(season, game):
        sheet.add_row(
            *(row.place, as_text_cell(row.name), sheet.number(row.points)),
            *(row.matches, row.wins, sheet.number(row.average)),
        )
    return sheet.response
