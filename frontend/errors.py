"""Error pages that say what went wrong and what to do about it."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from common.pages import error_page


def _bare_error_page(status: int, heading: str, explanation: str) -> HttpResponse:
    # Rendered without the request, whose session or database may be what broke.
    context = {"heading": heading, "explanation": explanation}
    return HttpResponse(render_to_string("errors/error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("The request was damaged, too large, or sent to a name that this site does not go by.")
    return _bare_error_page(400, _("That did not make sense"), text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("You are not allowed to do this here.")
    return error_page(request, 403, _("That is not yours to do"), text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = _("There is no page at this address. Check that you got the whole link.")
    return error_page(request, 404, _("Nothing here but a sheep"), text)


def server_error(request: HttpRequest) -> HttpResponse:
    text = _("Every move that was made is saved. Try again in a moment.")
    return _bare_error_page(500, _("Something broke on our side"), text)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = _("Go back, reload the page and try again. The site needs cookies to know your seat.")
    return error_page(request, 403, _("The form had gone stale"), text)
