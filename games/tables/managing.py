"""What a sanction does to the seats that a person already has."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from msgspec.structs import replace

from accounts.models import User
from common.refusals import Refusal
from games.tables.models import Status, Table
from games.tables.seating import leave_table
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, update_timing
from games.tables.store.queries import find_table, open_tables_of


def unseat(user: User) -> list[str]:
    """Frees the seats in waiting rooms. Returns the tables where a bot has taken over."""
    taken = []
    for table_id in list(open_tables_of(user).order_by("id").values_list("id", flat=True)):
        _leave_if_open(table_id, user)
        with edit_table(table_id) as table:
            if hand_to_bot(table, user):
                taken.append(table_id)
    return taken


def leave_rated_rooms(user: User) -> None:
    """A rated match that has begun is played out, for the others' sake."""
    for table in open_tables_of(user).filter(rated=True, status=Status.OPEN).order_by("id"):
        _leave_if_open(table.id, user)


def hand_to_bot(table: Table, user: User) -> bool:
    """For a locked table. As a resignation, but the match goes on, so that it can be undone."""
    seat, resigned = table.seats.filter(user=user).first(), Timing.read(table.timing).resigned
    if table.status != Status.PLAYING or seat is None or seat.number in resigned:
        return False
    update_timing(
        table, lambda timing, now: replace(timing.with_resigned(seat.number), person_at=now)
    )
    others = table.seats.filter(bot="").exclude(number__in=[*resigned, seat.number])
    if table.host_id == user.pk and (heir := others.first()):
        table.host_id = heir.user_id
    return True


def offer_seats_back(user: User, table_ids: Iterable[str]) -> None:
    """The bot plays on until the person takes the seat, as after leaving."""
    for table_id in sorted(table_ids):
        with edit_table(table_id) as table:
            seat, timing = table.seats.filter(user=user).first(), Timing.read(table.timing)
            if seat and table.status == Status.PLAYING:
                table.timing = replace(timing, resigned=timing.resigned - {seat.number}).write()


@transaction.atomic
def _leave_if_open(table_id: str, user: User) -> None:
    # The lock keeps the table from starting in between. The user may have left by now.
    if find_table(table_id, lock=True).status == Status.OPEN:
        with suppress(Refusal):
            leave_table(table_id, user)
