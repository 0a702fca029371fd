"""The scripts' translations, at an address that lets a browser keep them."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

_YEAR = 365 * 24 * 3600


def catalog_url() -> str:
    """The address of the active language's catalog. It changes with the texts."""
    language = translation.get_language() or settings.LANGUAGE_CODE
    return f"{reverse('javascript-catalog')}?{language}={_catalog_in(language)[1]}"


@require_safe
@gzip_page
@conditional_page
def catalog(request: HttpRequest) -> HttpResponse:
    """Serve the catalog that the query names, or else the one in the request's language."""
    named = next((code for code, _ in settings.LANGUAGES if code in request.GET), "")
    script, version = _catalog_in(named or translation.get_language())
    response = HttpResponse(script, content_type='text/javascript; charset="utf-8"')
    if request.GET.get(named) == version:
        patch_cache_control(response, max_age=_YEAR, immutable=True)
    return response


@cache
def _catalog_in(language: str) -> tuple[bytes, str]:
    """The script and its version."""
    with translation.override(language):
        script = JavaScriptCatalog(packages=["frontend"]).get(HttpRequest()).content
    return script, hashlib.sha256(script).hexdigest()[:10]
