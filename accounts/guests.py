"""Playing without signing up."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import NAME_LENGTH, Bar, User
from accounts.names import clean_guest_name
from accounts.sanctions import require_unbarred
from accounts.signals import guest_renaming
from common.rate_limits import address_key, check_rate_limit
from common.spelling import lookalike_key


def ensure_user(request: HttpRequest, name: str | None = None, *, rate: str = "guests") -> User:
    """The visitor's user, a new guest if need be. A guest takes the name, if one is given.

    `rate` names the limit that a new guest counts against.
    """
    if isinstance(request.user, User):
        if name:
            rename_guest(request.user, name)
        return request.user
    guest_name = clean_guest_name(name) if name else _("Guest %(number)d") % {"number": _number()}
    check_rate_limit(rate, address_key(request.META.get("REMOTE_ADDR", "")))
    guest = User.objects.create_user(
        f"guest-{secrets.token_hex(8)}",
        is_guest=True,
        guest_name=guest_name,
        guest_shape=lookalike_key(guest_name),
    )
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest


def rename_guest(user: User, name: str) -> None:
    """Give a guest a new name. It does nothing to an account."""
    if user.is_guest and name != user.guest_name:
        require_unbarred(user.pk, Bar.NAME)
        _name(user, clean_guest_name(name), chosen=True)


def rename_lookalike_guests(account: User) -> None:
    """Add a number to the name of each guest who could be taken for this account."""
    for guest in User.objects.filter(is_guest=True, guest_shape=lookalike_key(account.username)):
        _name(guest, f"{guest.guest_name[: NAME_LENGTH - 5].strip()} {_number()}", chosen=False)


def _name(guest: User, name: str, *, chosen: bool) -> None:
    guest_renaming.send(User, user=guest, chosen=chosen)
    guest.guest_name, guest.guest_shape = name, lookalike_key(name)
    guest.save(update_fields=["guest_name", "guest_shape"])


def _number() -> int:
    return 1000 + secrets.randbelow(9000)
