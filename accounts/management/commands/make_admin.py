from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from accounts.management.users import account_named, make_admin


class Command(BaseCommand):
    help = "Make an account an administrator."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> None:
        make_admin(user := account_named(options["name"]))
        self.stdout.write(f"{user.name} is now an administrator.")
