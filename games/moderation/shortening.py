"""Shortening a sanction. Its entry stays, and a new one with an earlier end takes its place."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.sanctions import in_force
from common.refusals import InvalidInput, Refusal
from games.moderation.cases import claim_case_about
from games.moderation.log import write_entry
from games.moderation.models import Action, Entry
from games.moderation.people import BARS
from games.moderation.roles import require_power_over

SHORTEST = timedelta(hours=1)


@transaction.atomic
def shorten(actor: User, entry_id: int, reason: str, length: timedelta) -> Entry:
    """Have a sanction end `length` from now. A ban becomes a suspension."""
    entry = Entry.objects.select_for_update(no_key=True).get(pk=entry_id)
    running = in_force().filter(pk=entry.sanction_id or 0)
    if entry.subject is None or not (can_shorten(entry) and running.exists()):
        raise Refusal("not_shortenable", gettext_noop("There is nothing to shorten there."))
    require_power_over(actor, entry.subject)
    claim_case_about(actor, subject=entry.subject)
    if not is_shorter(entry, length):
        raise InvalidInput("not_shorter", gettext_noop("It ends before that already."), "hours")
    running.update(until=(until := timezone.now() + length))
    action = Action.SUSPEND if entry.action == Action.BAN else Action(entry.action)
    about = {"subject": entry.subject, "sanction_id": entry.sanction_id, "details": entry.details}
    return write_entry(
        actor, action, reason, notify=[entry.subject], until=until, undoes=entry, **about
    )


def can_shorten(entry: Entry) -> bool:
    """Whether the entry's sanction, if it is in force, can be given an earlier end."""
    return entry.action in BARS and not entry.is_undone and is_shorter(entry, SHORTEST)


def is_shorter(entry: Entry, length: timedelta) -> bool:
    return entry.until is None or timezone.now() + length < entry.until
