"""What is noted of a seat when its owner connects to a match."""

from collections.abc import Iterable

from django.db import transaction

from games.tables.changes import show_again
from games.tables.models import Seat


def mark_arrived(table_id: str, seats: Iterable[int]) -> None:
    """Call this before the seats are shown a card: whoever has seen one is no no-show."""
    Seat.objects.filter(table_id=table_id, number__in=seats).update(arrived=True)


@transaction.atomic
def mark_by_token(table_id: str, seats: Iterable[int]) -> None:
    """A program that is shown a seat's cards can advise it, so that is enough to mark it."""
    show_again([table_id])
    Seat.objects.filter(table_id=table_id, number__in=seats).update(by_token=True)
