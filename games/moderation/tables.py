"""What a moderator can do about a chat line, a table or a match."""

import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import Bar, User
from accounts.sanctions import in_force
from common.refusals import Refusal
from games.matches import voiding
from games.moderation.cases import claim_case_about
from games.moderation.log import write_entry
from games.moderation.models import Action, Entry
from games.moderation.roles import require_power_at, require_power_over
from games.tables import managing
from games.tables.chat.models import Line
from games.tables.chat.saying import show_chat_again
from games.tables.models import Table

# Finalizing shows every card, so a table can be reopened only while that is put off.
REOPENABLE = timedelta(minutes=5)
ENDED = "ended_by_moderator"


@transaction.atomic
def hide_line(actor: User, line: Line, reason: str) -> Entry:
    require_power_over(actor, line.user)
    claim_case_about(actor, subject=line.user)
    if not Line.objects.filter(pk=line.pk, hidden=False).update(hidden=True):
        raise Refusal("already_hidden", gettext_noop("That line is already hidden."))
    show_chat_again([line.table_id])
    details = {"line": line.pk, "text": line.text, "phrase": line.phrase}
    about = {"subject": line.user, "table": line.table, "details": details}
    return write_entry(actor, Action.HIDE, reason, notify=[line.user], **about)


def show_line(entry: Entry) -> None:
    Line.objects.filter(pk=entry.details["line"]).update(hidden=False)
    show_chat_again([str(entry.table_id)])


@transaction.atomic
def end_table(actor: User, table: Table, reason: str) -> Entry:
    """Call a table off, so that it counts for nobody. It can be reopened for five minutes."""
    require_power_at(actor, table)
    claim_case_about(actor, table=table)
    until = time.time() + REOPENABLE.total_seconds() * settings.TIME_SCALE
    was_paused = managing.call_off_table(table.id, ENDED, reopenable_until=until)
    details = {"paused": was_paused, "reopenable_until": until}
    return write_entry(
        actor, Action.END, reason, table=table, details=details, notify=_people(table)
    )


def can_reopen(entry: Entry) -> bool:
    return bool(time.time() < entry.details["reopenable_until"])


def reopen_table(entry: Entry) -> None:
    """Undo `end_table`. Those who have been deleted or barred since then lose their seats."""
    if not can_reopen(entry):
        raise managing.too_late_to_reopen()
    table = managing.reopen_table(str(entry.table_id), paused=entry.details["paused"])
    bars = [Bar.SITE, Bar.RATED] if table.rated and not table.started_at else [Bar.SITE]
    barred = set(in_force(*bars).filter(user__seats__table=table).values_list("user", flat=True))
    for user in _people(table):
        if user.is_deleted or user.pk in barred:
            managing.unseat(table.id, user)


@transaction.atomic
def void_match(actor: User, table: Table, reason: str) -> Entry:
    require_power_at(actor, table)
    claim_case_about(actor, table=table)
    voiding.void_match(table.id)
    return write_entry(actor, Action.VOID, reason, table=table, notify=_people(table))


def _people(table: Table) -> list[User]:
    return [seat.user for seat in table.seats.select_related("user") if seat.user]
