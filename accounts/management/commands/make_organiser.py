from typing import Any

from accounts.management.users import AccountCommand, account_named


class Command(AccountCommand):
    help = "Let an account organise tournaments."
    flags = {"--revoke": "take the role away"}

    def handle(self, *args: Any, **options: Any) -> None:
        user = account_named(options["name"])
        user.is_organiser = not options["revoke"]
        user.save(update_fields=["is_organiser"])
        state = "now" if user.is_organiser else "no longer"
        self.stdout.write(f"{user.name} is {state} an organiser.")
