"""Who is calling: by token or by cookie, over HTTP or a socket."""

from collections.abc import Mapping
from typing import cast

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.utils.translation import gettext_lazy
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from accounts.sanctions import require_unbarred
from accounts.sessions import SessionStore
from accounts.tokens import user_of_header
from common.links import is_foreign_origin

BAD_TOKEN = gettext_lazy("That is no valid token. Send it as: Authorization: Bearer TOKEN")


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        user = _token_user(request.headers.get("Authorization", ""))
        return (user, None) if user else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def socket_user(headers: Mapping[str, str], cookies: Mapping[str, str]) -> User | None:
    """Return a socket's user, or None.

    Raises AuthenticationFailed for a bad token, and a Refusal for a user who is shut out.
    """
    if user := _token_user(headers.get("authorization", "")) or _cookie_user(headers, cookies):
        require_unbarred(user.pk)
    return user


def _token_user(header: str) -> User | None:
    if not carries_token(header):
        return None
    if (user := user_of_header(header)) is None:
        raise AuthenticationFailed(BAD_TOKEN)
    return user


def _cookie_user(headers: Mapping[str, str], cookies: Mapping[str, str]) -> User | None:
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum() or "origin" not in headers or is_foreign_origin(headers):
        return None
    request = HttpRequest()
    request.session = SessionStore(key)
    found = get_user(request)
    return found if isinstance(found, User) else None


def carries_token(header: str) -> bool:
    # Basic credentials are for a proxy in front of the site.
    return bool(header) and not header.lower().startswith("basic ")


def caller(request: Request) -> User:
    """The user of a REST request, for a route whose permissions require one."""
    return cast(User, request.user)
