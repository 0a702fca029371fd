"""What each page does for a known visitor: speaks their language, and notes that they came."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from accounts.models import User
from accounts.switches import read_switches

_NOT_PAGES = ("/api/", "/healthz", "/catalog.js")


def visitor_of(request: HttpRequest) -> User | None:
    """The account or guest, also on the pages that treat a guest as logged out."""
    user = getattr(request, "guest", None) or getattr(request, "user", None)
    return user if isinstance(user, User) else None


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "visitor": SimpleLazyObject(lambda: visitor_of(request)),
        "switches": SimpleLazyObject(read_switches),
        "site_has_mail": bool(settings.MAIL_URL),
    }


class VisitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(_NOT_PAGES) or not (user := visitor_of(request)):
            return
        if user.language:
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language
        if timezone.now() - user.seen_at > timedelta(days=1):
            user.seen_at = timezone.now()
            User.objects.filter(pk=user.pk).update(seen_at=user.seen_at)
            # This renews the cookie.
            request.session.modified = True

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Scripts, sockets and the API take the language from the cookie.
        user = None if request.path.startswith(_NOT_PAGES) else visitor_of(request)
        name = settings.LANGUAGE_COOKIE_NAME
        if user and user.language and user.language != request.COOKIES.get(name):
            response.set_cookie(
                name,
                user.language,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=settings.LANGUAGE_COOKIE_SECURE,
                samesite="Lax",
            )
        return response
