from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from accounts.guests import rename_lookalike_guests
from accounts.management.users import AccountCommand, make_admin
from accounts.models import User
from accounts.names import find_account
from accounts.tokens import issue_token

_LONGEST_USERNAME = 150


class Command(AccountCommand):
    help = "Print a new API token for an account."
    flags = {"--create": "make the account if need be", "--staff": "make it an administrator"}

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        name = User.normalize_username(options["name"]).strip()
        if not (name.isprintable() and 0 < len(name) <= _LONGEST_USERNAME):
            raise CommandError(f"A name has 1 to {_LONGEST_USERNAME} printable characters.")
        user = find_account(name)
        if user is None:
            if not options["create"]:
                raise CommandError(f"There is no account named {name}. Add --create to make it.")
            if User.objects.filter(username=name).exists():
                raise CommandError(f"{name} stands for a guest or a deleted account.")
            user = User.objects.create_user(name, is_verified=True)
            rename_lookalike_guests(user)
        if options["staff"]:
            make_admin(user)
        self.stdout.write(issue_token(user))
