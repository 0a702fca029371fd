"""What each page does for a known visitor: keeps their cookie, language and last visit."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from accounts.models import User
from accounts.switches import read_switches
from common.outages import Part, record_failure

_NOT_PAGES = ("/api/", "/healthz", "/catalog.js", "/sw.js", "/offline.json", "/manifest.")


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


def adopt_language(request: HttpRequest, user: User) -> None:
    """Give an account with no language the one that was chosen in this browser."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if not user.language and chosen in dict(settings.LANGUAGES):
        user.language = chosen
        user.save(update_fields=["language"])


class SessionMiddleware(sessions.SessionMiddleware):
    """Leaves an outdated cookie alone, since another tab may just have been given its successor."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.session.is_empty() and not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


class VisitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(_NOT_PAGES) or not (user := visitor_of(request)):
            return
        if user.language:
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language
        try:
            _note_visit(request, user)
        except DatabaseError as error:
            # With a full disk, pages can still be read: an administrator's tells what is wrong.
            if record_failure(error) != Part.DISK:
                raise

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


def _note_visit(request: HttpRequest, user: User) -> None:
    if user.is_account and not user.language and user.seen_language != request.LANGUAGE_CODE:
        user.seen_language = request.LANGUAGE_CODE
        User.objects.filter(pk=user.pk).update(seen_language=user.seen_language)
    if timezone.now() - user.seen_at > timedelta(days=1):
        user.seen_at = timezone.now()
        User.objects.filter(pk=user.pk).update(seen_at=user.seen_at)
        # This renews the cookie.
        request.session.modified = True
