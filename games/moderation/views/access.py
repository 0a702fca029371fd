"""Who may see the dashboard, and what its pages share."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page as ListPage
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.views.access import user_required
from common.pages import Page
from games.moderation.roles import may_moderate


def moderator_required(page: Page) -> Page:
    """Decorate a view, which gets the moderator after the request."""

    @user_required(guests=False)
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(page)
    def guarded(request: HttpRequest, /, user: User, **kwargs: Any) -> HttpResponse:
        if not may_moderate(user):
            raise PermissionDenied
        return page(request, user, **kwargs)

    return guarded


def administrator_required(page: Page) -> Page:
    """Decorate a view, which gets the administrator after the request."""

    @moderator_required
    @wraps(page)
    def guarded(request: HttpRequest, /, user: User, **kwargs: Any) -> HttpResponse:
        if not user.is_superuser:
            raise PermissionDenied
        return page(request, user, **kwargs)

    return guarded


def posted(request: HttpRequest, form: str = "") -> Any:
    """The data for a form. On a page with several, the button that was pressed names its own."""
    is_this = request.method == "POST" and request.POST.get("form", "") == form
    return request.POST if is_this else None


def page_of(request: HttpRequest, rows: QuerySet[Any], size: int = 25) -> ListPage[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def flash_errors(request: HttpRequest, form: Form) -> None:
    for errors in form.errors.values():
        for error in errors:
            messages.error(request, str(error))
