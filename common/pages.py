"""Turning what an action refuses into something that a visitor can read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec

from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext

from common.refusals import Forbidden, NotFound, RateLimited, Refusal

Arguments = ParamSpec("Arguments")
View = Callable[Concatenate[HttpRequest, Arguments], HttpResponse]


def refusals_as_pages(view: View[Arguments]) -> View[Arguments]:
    """Answers a refusal that the view had no place for with an error page."""

    @wraps(view)
    def answer(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return _refusal_page(request, refusal)
        except RateLimited as throttled:
            return _throttled_page(request, throttled.retry_after)

    return answer


@contextmanager
def refusals_in(form: Form) -> Iterator[None]:
    """Ends the block at a refusal, and makes that an error of the form."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, gettext(refusal.message))
    except ValidationError as error:
        # Whether a guest may take a name is known only where it is given.
        form.add_error("name" if "name" in form.fields else None, error)


def _refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    heading, explanation = gettext("That did not work"), gettext(refusal.message)
    if refusal.code == "no_such_table":
        heading = gettext("No table here")
        explanation = gettext("Check that you got the whole link, or make a table of your own.")
    elif refusal.code == "no_such_link":
        heading = gettext("This link no longer works")
    status = {NotFound: 404, Forbidden: 403}.get(type(refusal), 409)
    return error_page(request, status, heading, explanation)


def _throttled_page(request: HttpRequest, seconds: int) -> HttpResponse:
    explanation = ngettext(
        "Too many new guests or tables came from here at once. Try again in %(seconds)d second.",
        "Too many new guests or tables came from here at once. Try again in %(seconds)d seconds.",
        seconds,
    ) % {"seconds": seconds}
    response = error_page(request, 429, gettext("One moment"), explanation)
    response["Retry-After"] = seconds
    return response


def error_page(request: HttpRequest, status: int, heading: str, explanation: str) -> HttpResponse:
    context = {"heading": heading, "explanation": explanation}
    return render(request, "errors/error.html", context, status=status)
