from typing import Any

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.core.management.base import CommandParser

from accounts.management.users import AccountCommand, account_named
from accounts.reset_links import reset_path

_AT_HOME = "http://127.0.0.1:8000"


class Command(AccountCommand):
    help = "Print a link that lets an account choose a new password. It works once, for two hours."
    flags = {"--drop-two-factor": "also turn two-factor log-in off"}

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--url", help=f"the site's address (RAVSPEL_URL, or {_AT_HOME})")

    def handle(self, *args: Any, **options: Any) -> None:
        user = account_named(options["name"])
        if options["drop_two_factor"]:
            Authenticator.objects.filter(user=user).delete()
        site = (options["url"] or settings.PUBLIC_URL or _AT_HOME).rstrip("/")
        self.stdout.write(site + reset_path(user))
