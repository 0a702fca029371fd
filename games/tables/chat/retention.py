"""How long lines are kept, and what their author can do with them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.engine.game import Json
from games.tables.chat.models import PHRASES, Line
from games.tables.chat.saying import show_chat_again

KEPT = timedelta(days=90)


def export_lines_of(user: User) -> list[Json]:
    return [
        {"table": line.table_id, "at": line.said_at, "text": line.text or PHRASES[line.phrase]}
        for line in Line.objects.filter(user=user).order_by("id")
    ]


@transaction.atomic
def erase_lines_of(user: User) -> None:
    # `say` takes this lock too, so no line slips in behind the deletion.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    _erase(Line.objects.filter(user=user))


def erase_old_lines() -> None:
    _erase(Line.objects.filter(said_at__lt=timezone.now() - KEPT))


@transaction.atomic
def _erase(lines: QuerySet[Line]) -> None:
    show_chat_again(set(lines.values_list("table_id", flat=True)))
    lines.delete()


def retention_note() -> str:
    return gettext("Chat is kept for %(days)d days.") % {"days": KEPT.days}
