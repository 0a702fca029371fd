"""The static files of a game's table, which an entrant's page fetches while it waits.

Otherwise every phone in the room would ask for them all at once, as the first round starts.
"""

import posixpath
import re
from functools import cache

from django.conf import settings
from django.template.loader import render_to_string

from frontend.script_catalog import catalog_url
from games.engine import GAMES
from games.tables.models import Table

# A module's or style sheet's static imports, and the pictures that a style sheet names.
_IMPORT = re.compile(
    r'^(?:import |@import |(?:import |export |\}).*?from )"(\.[^"]+)"', re.MULTILINE
)
_URL = re.compile(r'url\("?(?!data:|#)([^")#]+)')


def table_files(game_key: str) -> list[str]:
    """The addresses of the files that the table's page names, and of all that those import."""
    return [catalog_url(), *_static_files(game_key)]


@cache
def _static_files(game_key: str) -> list[str]:
    page = render_to_string("tables/table.html", {"table": Table(), "game": GAMES[game_key]})
    found = re.findall(rf'"{re.escape(settings.STATIC_URL)}([^"#]+)', page)
    found.append(f"js/boards/{game_key}/board.js")
    for name in found:
        if name.endswith((".js", ".css")):
            source = (settings.OWN_STATIC / name).read_text(encoding="utf-8")
            links = _IMPORT.findall(source) + (_URL.findall(source) if ".css" in name else [])
            paths = (posixpath.normpath(f"{posixpath.dirname(name)}/{link}") for link in links)
            found += [path for path in dict.fromkeys(paths) if path not in found]
    return [settings.STATIC_URL + name for name in found]
