"""Showing a refusal to a visitor: as an error page, or as an error in a form."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec

from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext

from common.refusals import InvalidInput, RateLimited, Refusal

Arguments = ParamSpec("Arguments")
View = Callable[Concatenate[HttpRequest, Arguments], HttpResponse]


def error_page(request: HttpRequest, status: int, heading: str, explanation: str) -> HttpResponse:
    context = {"heading": heading, "explanation": explanation}
    return render(request, "errors/error.html", context, status=status)


def refusals_as_pages(view: View[Arguments]) -> View[Arguments]:
    """Decorate a view, so that a refusal that it does not catch becomes an error page."""

    @wraps(view)
    def answer(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except RateLimited as refusal:
            return _rate_limit_page(request, refusal.retry_after)
        except Refusal as refusal:
            return _refusal_page(request, refusal)

    return answer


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


def _rate_limit_page(request: HttpRequest, seconds: int) -> HttpResponse:
    explanation = ngettext(
        "Too many new guests or tables came from here at once. Try again in %(seconds)d second.",
        "Too many new guests or tables came from here at once. Try again in %(seconds)d seconds.",
        seconds,
    ) % {"seconds": seconds}
    response = error_page(request, 429, gettext("One moment"), explanation)
    response["Retry-After"] = seconds
    return response
