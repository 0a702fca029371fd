"""Keys that let a guest into a page on the home screen, which has cookies of its own.

A key is signed and not stored. It names the guest's latest log-in, so using one ends them all.
"""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

KEY_LIFE = timedelta(hours=1)
_SALT = "accounts.guest_keys"


def make_guest_key(guest: User) -> str:
    logged_in_at = guest.last_login and guest.last_login.isoformat()
    return signing.dumps([guest.pk, logged_in_at], salt=_SALT)


def find_guest(key: str) -> User | None:
    """The guest whom a key would log in. None if it is used, old or made up."""
    return _guests_of(key).first()


def log_in_by_key(request: HttpRequest, key: str) -> bool:
    """Spend a key, and return whether it worked. The browser that made it stays logged in too."""
    guest = find_guest(key)
    if guest is None or not _guests_of(key).update(last_login=timezone.now()):
        return False
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return True


def _guests_of(key: str) -> QuerySet[User]:
    try:
        pk, logged_in_at = signing.loads(key, salt=_SALT, max_age=KEY_LIFE)
    except signing.BadSignature:
        return User.objects.none()
    guests = User.objects.filter(is_guest=True, is_active=True, logged_in_as=None)
    return guests.filter(pk=pk, last_login=logged_in_at)
