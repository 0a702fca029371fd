from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from accounts.guests import rename_lookalike_guests
from accounts.management.users import AccountCommand, make_admin
from accounts.models import User
from accounts.names import find_account
from accounts.tokens import issue_token
from common.spelling import is_same_spelling, with_plain_signs

_LONGEST_USERNAME = 150


class Command(AccountCommand):
    help = "Print a new API token for an account."
    flags = {"--create": "make the account if need be", "--staff": "make it an administrator"}

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        typed = options["name"].strip()
        name = User.normalize_username(with_plain_signs(typed)).strip()
        if not (name.isprintable() and 0 < len(name) <= _LONGEST_USERNAME):
            raise CommandError(f"A name has 1 to {_LONGEST_USERNAME} printable characters.")
        user = find_account(typed)
        # Whoever asks for a new Iina must not get a token of Lina's.
        if user is None or (options["create"] and not is_same_spelling(user.username, name)):
            if not options["create"]:
                raise CommandError(f"There is no account named {name}. Add --create to make it.")
            if User.objects.filter(username=name).exists():
                raise CommandError(f"{name} stands for a guest or a deleted account.")
            user = User.objects.create_user(name, is_verified=True)
            rename_lookalike_guests(user)
        if options["staff"]:
            make_admin(user)
        self.stdout.write(issue_token(user))
