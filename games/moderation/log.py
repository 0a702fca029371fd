"""Writing in the log, and reading it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Refusal
from games.moderation.models import Action, Entry
from games.moderation.notifying import notify_of_decision
from games.tables.models import Seat


def write_entry(
    actor: User, action: Action, reason: str, *, notify: Iterable[User] = (), **about: Any
) -> Entry:
    """Log an action, and tell those in `notify`. Call it in the action's transaction."""
    if not reason.strip():
        raise Refusal("no_reason", gettext_noop("Give a reason."))
    entry = Entry.objects.create(actor=actor, action=action, reason=reason.strip(), **about)
    notify_of_decision(entry, notify)
    return entry


def entries() -> QuerySet[Entry]:
    """The log's entries, newest first, with all that a page shows of them."""
    shown = ("actor", "subject", "old_name__user", "undoes", "undoing")
    return Entry.objects.select_related(*shown).order_by("-pk")


def entries_for(actor: User) -> QuerySet[Entry]:
    """The entries that a moderator may see. Those about staff are for administrators."""
    about_staff = Q(subject__is_staff=True) | Q(subject__is_superuser=True)
    staff_seats = Seat.objects.filter(Q(user__is_staff=True) | Q(user__is_superuser=True))
    at_their_table = Q(Exists(staff_seats.filter(table=OuterRef("table"))), action=Action.CLOSE)
    return entries() if actor.is_superuser else entries().exclude(about_staff | at_their_table)
