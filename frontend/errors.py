"""Error pages that say what went wrong and what to do about it."""

import sys
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from common.outages import RETRY_SECONDS, record_failure
from common.pages import error_page


def _bare_error(
    request: HttpRequest, status: int, code: str, heading: str, explanation: str, retry: str = ""
) -> HttpResponse:
    """An error as a page, or as JSON for the API. It needs no session or database."""
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"code": code, "message": f"{heading}. {explanation}"}, status=status)
    context = {"heading": heading, "explanation": explanation, "retry": retry}
    try:
        return HttpResponse(render_to_string("errors/error.html", context), status=status)
    except OSError:
        # At the limit on open files, a template cannot be read.
        text = f"{heading}. {explanation}"
        return HttpResponse(text, "text/plain; charset=utf-8", status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("The request was damaged, too large, or sent to a name that this site does not go by.")
    return _bare_error(request, 400, "bad_request", _("That did not make sense"), text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("You are not allowed to do this here.")
    return error_page(request, 403, _("That is not yours to do"), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("There is no page at this address. Check that you got the whole link.")
    return error_page(request, 404, _("Nothing here but a sheep"), text)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer the error that Django is handling, from a view or a middleware. An outage gets 503."""
    if record_failure(sys.exception()):
        return _unavailable(request)
    text = _("Every move that was made is saved. Try again in a moment.")
    return _bare_error(request, 500, "server_error", _("Something broke on our side"), text)


def _unavailable(request: HttpRequest) -> HttpResponse:
    heading = _("The site cannot do that just now")
    text = _("The fault is on our side, and no match is lost. Try again in a moment.")
    response = _bare_error(request, 503, "unavailable", heading, text, _retry_url(request))
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def _retry_url(request: HttpRequest) -> str:
    """The page that failed, or the one whose form did. Empty if that is not the site's own."""
    url = request.get_full_path() if request.method == "GET" else request.headers.get("Referer", "")
    own = {request.headers.get("Host", ""), urlsplit(settings.PUBLIC_URL).netloc}
    return url if url_has_allowed_host_and_scheme(url, own) else ""


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("Go back, reload the page and try again. The site needs cookies to know your seat.")
    return error_page(request, 403, _("The form had gone stale"), text)
