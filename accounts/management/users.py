"""What the management commands that act on an account share."""

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from accounts.names import find_account


class AccountCommand(BaseCommand):
    """A command whose first argument is an account's name."""

    requires_system_checks = []
    flags: dict[str, str] = {}  # each with its help

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        for flag, text in self.flags.items():
            parser.add_argument(flag, action="store_true", help=text)


def account_named(name: str) -> User:
    if (user := find_account(name)) is None:
        raise CommandError(f"There is no account named {name}. Sign up on the site first.")
    return user


def make_admin(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
