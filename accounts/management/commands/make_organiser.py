from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from accounts.management.users import account_named


class Command(BaseCommand):
    help = "Let an account organise tournaments."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--revoke", action="store_true", help="take the role away")

    def handle(self, *args: Any, **options: Any) -> None:
        user = account_named(options["name"])
        user.is_organiser = not options["revoke"]
        user.save(update_fields=["is_organiser"])
        state = "now" if user.is_organiser else "no longer"
        self.stdout.write(f"{user.name} is {state} an organiser.")
