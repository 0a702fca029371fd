"""The name of someone who is deleted. It is stored in English, and translated where it is shown."""

import re
import secrets

from django.utils.translation import gettext

from accounts.models import User

_STORED = re.compile(r"Anonymous ([0-9]{7})")


def new_anonymous_name() -> str:
    while True:
        name = f"Anonymous {secrets.randbelow(9_000_000) + 1_000_000}"
        if not User.objects.filter(username=name).exists():
            return name


def translated_name(name: str) -> str:
    """Any other name stays as it is."""
    stored = _STORED.fullmatch(name)
    return gettext("Anonymous %(number)s") % {"number": stored[1]} if stored else name
