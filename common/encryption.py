"""Secrets that must be read back, kept so that the database alone does not give them away."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(sealed: str) -> str | None:
    """Return the text, or None if it was encrypted under another secret key."""
    try:
        return _cipher().decrypt(sealed).decode()
    except InvalidToken:
        return None


def _cipher() -> Fernet:
    # The salt is data, not a module's name: change it, and every second factor is lost.
    key = salted_hmac("accounts.encryption", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
