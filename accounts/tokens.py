"""API tokens: shown once, and stored as a hash."""

import hashlib
import secrets

from accounts.models import Token, User


def issue_token(user: User) -> str:
    token = f"rav_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=_digest(token))
    return token


def user_of_header(authorization: str) -> User | None:
    """The active user whose token an Authorization header holds."""
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    return User.objects.filter(tokens__digest=_digest(token.strip()), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
