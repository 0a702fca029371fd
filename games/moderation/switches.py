"""Closing and opening parts of the site, and the notice to everyone."""

from django.db import transaction

from accounts.models import Switches, User
from games.moderation.log import write_entry
from games.moderation.models import Action
from games.moderation.roles import require_moderator


@transaction.atomic
def set_switches(actor: User, reason: str, **wanted: object) -> None:
    """Set fields of `Switches`. Open sockets notice at their next poll, within a second."""
    require_moderator(actor)
    switches, _ = Switches.objects.select_for_update().get_or_create(pk=1)
    changed = {name: value for name, value in wanted.items() if getattr(switches, name) != value}
    if changed:
        Switches.objects.update(**changed)
        write_entry(actor, Action.SWITCH, reason, details=changed)
