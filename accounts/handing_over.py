"""Moving all that is a guest's to the account that its browser logs in to."""

from django.db import transaction

from accounts.faces import hand_over_look
from accounts.models import Bar, Block, Session, User
from accounts.personal_data import hand_over_all
from accounts.sockets import recheck_sockets

_SETTINGS = ("language", "theme", "sound")


def hand_over_guest(guest: User, account: User) -> None:
    """Give the account the guest's settings, blocks and sanctions, and then each app's data."""
    with transaction.atomic():
        # Another tab may have signed this guest up, or logged it in, since it was read.
        waiting = User.objects.filter(pk=guest.pk, is_guest=True, logged_in_as=None)
        if not waiting.update(logged_in_as=account):
            return
        # A page on the home screen may be this guest too, which now has nothing.
        Session.objects.filter(user_id=guest.pk).delete()
        hand_over_look(guest, account)
        _hand_over_settings(guest, account)
        _hand_over_blocks(guest, account)
        _hand_over_sanctions(guest, account)
    hand_over_all(guest, account)


def _hand_over_settings(guest: User, account: User) -> None:
    """Fill in the settings that the account has left at their defaults."""
    defaults = User()
    lacking = [name for name in _SETTINGS if getattr(account, name) == getattr(defaults, name)]
    for name in lacking:
        setattr(account, name, getattr(guest, name))
    account.bot_matches = guest.bot_matches | account.bot_matches
    account.save(update_fields=[*lacking, "bot_matches"])


def _hand_over_blocks(guest: User, account: User) -> None:
    for side, far_side in (("user", "other"), ("other", "user")):
        blocks = Block.objects.filter(**{side: guest})
        known = Block.objects.filter(**{side: account}).values(far_side)
        new = blocks.exclude(**{f"{far_side}__in": known}).exclude(**{far_side: account})
        new.update(**{side: account})
        blocks.delete()


def _hand_over_sanctions(guest: User, account: User) -> None:
    """Move all but the lock on a guest's name. Staff get none, or nobody might lift them."""
    if not (account.is_staff or account.is_superuser):
        guest.sanctions.exclude(bar=Bar.NAME).update(user=account)
        recheck_sockets(account.pk)
