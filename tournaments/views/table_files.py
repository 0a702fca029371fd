"""The static files of a game's table, which an entrant's page fetches while it waits.

Otherwise every phone in the room would ask for them all at once, as the first round starts.
"""

from functools import cache

from django.template.loader import render_to_string

from frontend.page_files import files_of
from frontend.script_catalog import catalog_url
from games.engine import GAMES
from games.tables.models import Table


def table_files(game_key: str) -> list[str]:
    """The addresses of the files that the table's page names, and of all that those import."""
    return [catalog_url(), *_static_files(game_key)]


@cache
def _static_files(game_key: str) -> list[str]:
    page = render_to_string("tables/table.html", {"table": Table(), "game": GAMES[game_key]})
    return files_of(page, f"js/boards/{game_key}/board.js")
