"""Leading a link that was damaged when it was pasted or typed to the page that it meant."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

# These end in a name or a key, whose case and signs count.
_EXACT = ("/accounts/", "/players/", "/report/player/")


class PastedLinkMiddleware(MiddlewareMixin):
    """Redirects a page that is not found, if its address has capitals or signs after it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_missing_page = response.status_code == 404 and not request.path.startswith("/api/")
        if is_missing_page and request.method in ("GET", "HEAD"):
            path = _clean_path(request.path)
            if path and path != request.path:
                query = request.META.get("QUERY_STRING", "")
                return HttpResponseRedirect(escape_uri_path(path) + (f"?{query}" if query else ""))
        return response


def _clean_path(path: str) -> str | None:
    """The path without what a sentence has left after it, if that fits a route."""
    # Up to the last letter or digit.
    if not (words := re.match(r".*[^\W_]", path, re.DOTALL)):
        return None
    if path.startswith(_EXACT):
        stem = words[0] + path[words.end() :].partition("/")[0]
    else:
        stem = words[0].lower()
        if not re.fullmatch("[-_./0-9a-z]+", stem):
            return None
    return next((one for one in (stem, f"{stem}/") if is_valid_path(one)), None)
