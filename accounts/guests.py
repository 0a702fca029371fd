"""Playing without signing up."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import clean_name
from accounts.throttle import spend


def ensure_user(request: HttpRequest, name: str | None = None) -> User:
    """The visitor's user, a new guest if need be. A guest takes the name, if one is given."""
    if isinstance(request.user, User):
        if name:
            rename_guest(request.user, name)
        return request.user
    number = 1000 + secrets.randbelow(9000)
    guest_name = clean_name(name) if name else _("Guest %(number)d") % {"number": number}
    spend("guests", request.META.get("REMOTE_ADDR", ""))
    guest = User.objects.create_user(
        f"guest-{secrets.token_hex(8)}", is_guest=True, guest_name=guest_name
    )
    login(request, guest, backend="django.contrib.auth.backends.ModelBackend")
    return guest


def rename_guest(user: User, name: str) -> None:
    """An account keeps its username."""
    if user.is_guest and (name := clean_name(name)) != user.guest_name:
        user.guest_name = name
        user.save(update_fields=["guest_name"])
