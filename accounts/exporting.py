"""Everything that the site keeps about one person, except the secrets that let them in."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator

from accounts.models import User
from accounts.personal_data import export_all


def export_user(user: User) -> dict[str, Any]:
    account = {
        "name": user.name,
        "guest": user.is_guest,
        "verified": user.is_verified,
        "staff": user.is_staff,
        "organiser": user.is_organiser,
        "joined": user.date_joined,
        "last_login": user.last_login,
        "last_seen": user.seen_at,
        "email_addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "two_factor": Authenticator.objects.filter(user=user).exists(),
        "settings": {"language": user.language, "theme": user.theme, "sound": user.sound},
        "tokens": list(user.tokens.values("label", "created_at")),
        "blocked": [
            {"name": block.other.name, "since": block.created_at}
            for block in user.blocks.select_related("other")
        ],
    }
    return {"account": account, **export_all(user)}
