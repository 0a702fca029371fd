"""The service worker's script, and the copies of pages that it keeps for use with no network."""

import hashlib
import json
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from common.signals import collect
from frontend.catalogue import offered_games
from frontend.home_screen.signals import offline_page_requested
from frontend.page_files import files_of
from frontend.script_catalog import catalog_url
from frontend.views import rules_context
from games.engine import GAMES


class Copies(NamedTuple):
    version: str
    pages: dict[str, dict[str, str]]  # by language and path; the offline page's path is ""
    files: list[str]


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve a script that changes with the copies, which makes browsers install it anew."""
    copies = _copies()
    site = {"version": copies.version, "files": copies.files, "pages": reverse("offline-pages")}
    site["icon"] = static("art/icons/192.png")
    scripts = [static(f"js/worker/{name}.js") for name in ("offline", "push")]
    script = f"self.site = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(no_cache=True)
@gzip_page
def offline_pages(request: HttpRequest) -> HttpResponse:
    copies = _copies()
    return JsonResponse({"version": copies.version, "pages": copies.pages})


@cache
def _copies() -> Copies:
    pages, catalogs = {}, []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            pages[language] = _render_pages()
            catalogs.append(catalog_url())
    html = "".join(page for by_path in pages.values() for page in by_path.values())
    version = hashlib.sha256(html.encode()).hexdigest()[:10]
    return Copies(version, pages, [*catalogs, *files_of(html)])


def _render_pages() -> dict[str, str]:
    """Render with no request, so that no name, token or club can get into a copy."""
    pages: list[tuple[str, str, dict[str, Any]]] = [
        ("", "home_screen/offline.html", {"games": offered_games().values()}),
        *(
            (reverse("rules", args=[key]), f"games/{key}/rules.html", rules_context(game))
            for key, game in GAMES.items()
        ),
        *collect(offline_page_requested),
    ]
    return {
        path: render_to_string(template, context | {"is_offline_copy": True})
        for path, template, context in pages
    }
