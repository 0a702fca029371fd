"""How the apps above this one take part in downloading, deleting and handing over a user's data.

Each calls `register` from its `AppConfig.ready`.
"""

from collections.abc import Callable
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db import transaction

from accounts.faces import look_of
from accounts.models import User

Export = Callable[[User], Any]
Erase = Callable[[User], object]
Kept = Callable[[], str]
HandOver = Callable[[User, User], object]

_exports: dict[str, Export] = {}
_erasers: dict[str, Erase] = {}
_kept: dict[str, Kept] = {}
_hand_overs: dict[str, HandOver] = {}


def register(
    key: str,
    export: Export | None = None,
    erase: Erase | None = None,
    kept: Kept | None = None,
    hand_over: HandOver | None = None,
) -> None:
    """Register an app's part in downloading, deleting and handing over a person's data.

    `export` returns what goes under `key`: anything that DjangoJSONEncoder can write.

    `erase` runs inside the transaction that deletes an account or clears away a guest, while the
    user still has its name. The last app of INSTALLED_APPS goes first, so that a tournament is
    locked before its tables, as it is everywhere else.

    `kept` returns a sentence for the privacy page, on how long this data is kept.

    `hand_over(guest, account)` moves a guest's data to the account that its browser logs in to.
    Each runs in a transaction of its own, in the order of erasing.
    """
    if export:
        _exports[key] = export
    if erase:
        _erasers[key] = erase
    if kept:
        _kept[key] = kept
    if hand_over:
        _hand_overs[key] = hand_over


def retention_notes() -> list[str]:
    return [kept() for kept in _kept.values()]


def export_all(user: User) -> dict[str, Any]:
    return {key: export(user) for key, export in _exports.items()}


def erase_all(user: User) -> None:
    for erase in reversed(_erasers.values()):
        erase(user)


def hand_over_all(guest: User, account: User) -> None:
    for hand_over in reversed(_hand_overs.values()):
        with transaction.atomic():
            hand_over(guest, account)


def export_user(user: User) -> dict[str, Any]:
    """All that the site keeps about a person, except the secrets that let them in."""
    account = {
        "name": user.name,
        **look_of(user)._asdict(),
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
        "bot_matches": user.bot_matches,
        "tokens": list(user.tokens.values("label", "created_at")),
        "blocked": [
            {"name": block.other.name, "since": block.created_at}
            for block in user.blocks.select_related("other")
        ],
    }
    guests = [export_user(guest) for guest in user.former_guests()]
    return {"account": account, **export_all(user), "former_guests": guests}
