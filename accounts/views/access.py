"""Who may see a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.visits import visitor_of
from common.pages import Page


def user_required(*, guests: bool) -> Callable[[Page], Page]:
    """Decorate a view, which gets its user after the request. Anyone else must log in."""

    def decorate(page: Page) -> Page:
        @never_cache
        @wraps(page)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            user = visitor_of(request)
            if user is None or (user.is_guest and not guests):
                return redirect_to_login(request.get_full_path())
            return page(request, user, **kwargs)

        return guarded

    return decorate
