from typing import Any

from accounts.management.users import AccountCommand, account_named, make_admin


class Command(AccountCommand):
    help = "Make an account an administrator."

    def handle(self, *args: Any, **options: Any) -> None:
        make_admin(user := account_named(options["name"]))
        self.stdout.write(f"{user.name} is now an administrator.")
