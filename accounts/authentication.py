"""Who is calling: by token or by cookie, over HTTP or a socket."""

from collections.abc import Mapping
from importlib import import_module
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
from accounts.tokens import user_of_header
from common.links import is_foreign_origin

BAD_TOKEN = gettext_lazy("That is no valid token. Send it as: Authorization: Bearer TOKEN")


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        if not carries_token(header := request.headers.get("Authorization", "")):
            return None
        if (user := user_of_header(header)) is None:
            raise AuthenticationFailed(BAD_TOKEN)
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def socket_user(headers: Mapping[str, str], cookies: Mapping[str, str]) -> User | None:
    """Return a socket's user, or None.

    Raises AuthenticationFailed for a bad token, and a Refusal for a user who is shut out.
    """
    if user := _caller(headers, cookies):
        require_unbarred(user.pk)
    return user


def _caller(headers: Mapping[str, str], cookies: Mapping[str, str]) -> User | None:
    if carries_token(header := headers.get("authorization", "")):
        if (user := user_of_header(header)) is None:
            raise AuthenticationFailed(BAD_TOKEN)
        return user
    key = cookies.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum() or "origin" not in headers or is_foreign_origin(headers):
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    found = get_user(request)
    return found if isinstance(found, User) else None


def carries_token(header: str) -> bool:
    # Basic credentials are for a proxy in front of the site.
    return bool(header) and not header.lower().startswith("basic ")


def caller(request: Request) -> User:
    """The user of a REST request, for a route whose permissions require one."""
    return cast(User, request.user)
