"""How long the moderators' records are kept, and their part in a person's own data."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Sanction, User
from accounts.sanctions import in_force
from common.database import ids_subquery
from games.engine.game import Json
from games.moderation import models
from games.moderation.models import KEPT, Case, Entry, KeptName, Report
from games.moderation.operating.errors import erase_old_errors

_DAY = timedelta(days=1)


def export(user: User) -> Json:
    """A person's own moderation data. Others' reports stay out: they could tell who made them."""
    decisions = Entry.objects.filter(messages__user=user).order_by("pk")
    reports = Report.objects.filter(reporter=user).order_by("pk")
    return {
        "decisions": list(decisions.values("id", "action", "reason", "until", "undoes", "made_at")),
        "reports": list(reports.values("kind", "ground", "comment", "made_at", "case__closed_at")),
        "earlier_names": sorted({kept.name for kept in KeptName.objects.filter(user=user)}),
        "signals": list(models.Signal.objects.filter(user=user).values("kind", "seen_at")),
        "reaction_seconds": [
            seconds for row in models.Reactions.objects.filter(user=user) for seconds in row.seconds
        ],
    }


def erase(user: User) -> None:
    """Erase a person's notes and signals. Entries and reports stay, under the anonymous name."""
    KeptName.objects.filter(user=user).update(name="")
    models.Note.objects.filter(subject=user).delete()
    for model in (models.Message, models.Signal, models.Reactions, models.DigestReader):
        model.objects.filter(user=user).delete()


def retention_note() -> str:
    return gettext(
        "Moderators can read the chat. Reports with their copy of it, and the moderators’ "
        "decisions, notes and fair-play signals, are kept for %(days)d days, and a sanction for "
        "as long as it lasts. If you delete your account, reports and decisions stay for that "
        "time under an anonymous name."
    ) % {"days": KEPT.days}


@transaction.atomic
def erase_old() -> None:
    now = timezone.now()
    Sanction.objects.filter(until__lt=now).delete()
    Case.objects.filter(closed_at__lt=now - KEPT).delete()
    models.Note.objects.filter(made_at__lt=now - KEPT).delete()
    models.Signal.objects.filter(seen_at__lt=now - KEPT).delete()
    models.Sample.objects.filter(at__lt=now - 2 * _DAY).delete()
    erase_old_errors()
    # The trigger goes by the database's clock, which may be a little behind this one.
    due = now - timedelta(minutes=5)
    Entry.objects.filter(pk__in=ids_subquery(_expired_entries(due))).delete()
    oldest = Report.objects.aggregate(at=Min("made_at", default=now))["at"]
    unused = KeptName.objects.filter(used_at__lt=min(oldest, now - KEPT) - _DAY)
    unused.exclude(pk__in=Entry.objects.exclude(old_name=None).values("old_name")).delete()


def _expired_entries(due: datetime) -> set[int]:
    """The entries past their time, less those that a kept one undoes, however far down a chain."""
    old = Entry.objects.filter(kept_until__lt=due).exclude(sanction_id__in=in_force().values("pk"))
    undone_by = dict(old.values_list("pk", "undoing"))
    expired = set(undone_by)
    while kept := {pk for pk in expired if undone_by[pk] and undone_by[pk] not in expired}:
        expired -= kept
    return expired
