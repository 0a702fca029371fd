"""How long lines are kept, and what their author can do with them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat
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


def hand_over_lines(guest: User, account: User) -> None:
    """Make the account the author of a guest's lines."""
    authors = User.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    list(authors.select_for_update(no_key=True))
    lines = Line.objects.filter(user=guest)
    show_chat_again(set(lines.values_list("table_id", flat=True)))
    # Clients choose their own ids, so the account may have used one at the same table.
    same_id = account.lines.filter(table=OuterRef("table"), client_id=OuterRef("client_id"))
    lines.filter(Exists(same_id)).update(client_id=Concat(Value(f"{guest.username}:"), "client_id"))
    lines.update(user=account)


def erase_old_lines() -> None:
    _erase(Line.objects.filter(said_at__lt=timezone.now() - KEPT))


@transaction.atomic
def _erase(lines: QuerySet[Line]) -> None:
    show_chat_again(set(lines.values_list("table_id", flat=True)))
    lines.delete()


def retention_note() -> str:
    return gettext("Chat is kept for %(days)d days.") % {"days": KEPT.days}
