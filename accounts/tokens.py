"""API tokens: shown once, and stored as a hash."""

import hashlib
import secrets

from accounts.models import Token, User
from common.database import fetch

MAX_TOKENS = 20  # that the settings page makes for one account


def issue_token(user: User, label: str = "") -> str:
    """Make an API token, and return its text."""
    token = f"rav_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=_digest(token), label=label)
    return token


def user_of_header(authorization: str) -> User | None:
    """The active user whose token an Authorization header holds."""
    digest = digest_of_header(authorization)
    owners = [token.user_id for token in fetch(Token, "digest", [digest] if digest else [])]
    return next((user for user in fetch(User, "id", owners) if user.is_active), None)


def digest_of_header(authorization: str) -> str:
    """The hash of an Authorization header's bearer token, or "" if it has none."""
    scheme, _, token = authorization.strip().partition(" ")
    return _digest(token.strip()) if scheme.lower() == "bearer" else ""


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
