"""Finding and promoting an account, for the management commands."""

from django.core.management.base import CommandError

from accounts.models import User
from accounts.names import find_account


def account_named(name: str) -> User:
    if (user := find_account(name)) is None:
        raise CommandError(f"There is no account named {name}. Sign up on the site first.")
    return user


def make_admin(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
