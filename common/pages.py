"""What the pages of all apps share: decorators, and showing a refusal as a page or in a form."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common.refusals import InvalidInput, RateLimited, Refusal

Page = Callable[..., HttpResponse]


def fresh_page(view: Page) -> Page:
    """Decorate a view that only shows something, and is never cached."""
    return require_safe(never_cache(view))


def form_page(view: Page) -> Page:
    """Decorate a view that shows a form and takes it, and is never cached."""
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))


def error_page(request: HttpRequest, status: int, heading: str, explanation: str) -> HttpResponse:
    context = {"heading": heading, "explanation": explanation}
    response = render(request, "errors/error.html", context, status=status)
    add_never_cache_headers(response)
    return response


class RefusalMiddleware(MiddlewareMixin):
    """Answers a refusal that a page's view does not catch with an error page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RateLimited):
            return _rate_limit_page(request, error)
        return _refusal_page(request, error) if isinstance(error, Refusal) else None


@contextmanager
def refusals_in(form: Form) -> Iterator[None]:
    """End the block at a refusal, and make that an error of the form.

    A rate limit passes through, to get a page with `Retry-After`.
    """
    try:
        yield
    except RateLimited:
        raise
    except Refusal as refusal:
        add_refusal(form, refusal)
    except ValidationError as error:
        # Whether a guest may take a name is known only where it is given.
        form.add_error("name" if "name" in form.fields else None, error)


def add_refusal(form: Form, refusal: Refusal, field: str | None = None) -> None:
    """Show a refusal beside the field that it names, or else beside `field`."""
    if isinstance(refusal, InvalidInput) and refusal.field in form.fields:
        field = refusal.field
    form.add_error(field, gettext(refusal.message))


def _refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    heading, explanation = gettext("That did not work"), gettext(refusal.message)
    if refusal.code == "no_such_table":
        heading = gettext("No table here")
        explanation = gettext("Check that you got the whole link, or make a table of your own.")
    elif refusal.code == "no_such_link":
        heading = gettext("This link no longer works")
    return error_page(request, refusal.status, heading, explanation)


def _rate_limit_page(request: HttpRequest, refusal: RateLimited) -> HttpResponse:
    response = error_page(request, refusal.status, gettext("One moment"), gettext(refusal.message))
    response["Retry-After"] = refusal.retry_after
    return response
