"""The static files that a page needs, for fetching them ahead of time."""

import posixpath
import re

from django.conf import settings

# A module's or style sheet's static imports, and the pictures that a style sheet names.
_IMPORT = re.compile(
    r'^(?:import |@import |(?:import |export |\}).*?from )"(\.[^"]+)"', re.MULTILINE
)
_URL = re.compile(r'url\("?(?!data:|#)([^")#]+)')


def files_of(html: str, *more: str) -> list[str]:
    """The addresses of the files that a page names, of `more`, and of all that those import."""
    named = re.findall(rf'"{re.escape(settings.STATIC_URL)}([^"#]+)', html)
    found = list(dict.fromkeys([*named, *more]))
    for name in found:
        if name.endswith((".js", ".css")):
            source = (settings.OWN_STATIC / name).read_text(encoding="utf-8")
            links = _IMPORT.findall(source) + (_URL.findall(source) if ".css" in name else [])
            paths = (posixpath.normpath(f"{posixpath.dirname(name)}/{link}") for link in links)
            found += [path for path in dict.fromkeys(paths) if path not in found]
    return [settings.STATIC_URL + name for name in found]
