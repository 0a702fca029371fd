"""Declaring that a program plays for an account."""

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Forbidden, Refusal
from games.lobby.quick_match import stop_seeking
from games.tables.store.queries import open_tables_of


@transaction.atomic
def declare_bot(user: User) -> None:
    """Make an account a bot account, for good. It must have no rating and no seat."""
    if user.is_bot:
        return
    if user.is_guest:
        raise Forbidden("guest", gettext_noop("Only an account can be a bot."))
    stop_seeking(user)
    if user.ratings.exists() or open_tables_of(user).exists():
        message = gettext_noop(
            "An account that has a rating, or sits at a table, cannot become a bot."
        )
        raise Refusal("has_played", message)
    user.is_bot = True
    user.save(update_fields=["is_bot"])
