"""A player's name in a tournament. It is stored with the entry, number included."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games.matches.personal_data import copy_names_at
from games.tables.managing import rename_seats
from games.tables.store.queries import number_duplicates
from tournaments.models import Entry, Heat, Tournament


def free_name(tournament_id: str, user: User) -> str:
    """The user's name in a locked tournament, with a number if another entry has it."""
    others = Entry.objects.filter(tournament=tournament_id).exclude(user=user)
    alike = others.filter(name__startswith=user.name).values_list("name", flat=True)
    return number_duplicates([*alike, user.name])[-1]


def names_of(entries: Iterable[Entry]) -> dict[int, str]:
    """The names of a tournament's entries, by id. One with no name stored gets its user's."""
    in_turn = sorted(entries, key=lambda entry: not entry.name)
    names = number_duplicates(
        entry.user.name if entry.user and not entry.name else entry.name for entry in in_turn
    )
    return {entry.pk: name for entry, name in zip(in_turn, names, strict=True)}


def replace_name(user: User, **_: Any) -> None:
    """Give a user's entries the new name, and so their seats and results.

    The user's row is locked, so a tournament that is busy is not waited for until after the commit.
    """
    entered = set(user.entries.values_list("tournament_id", flat=True))
    if busy := entered - _rename_in(entered, user, wait=False):
        transaction.on_commit(partial(_rename_in, busy, user, wait=True), robust=True)


@transaction.atomic
def _rename_in(tournament_ids: set[str], user: User, *, wait: bool) -> set[str]:
    """Rename the user in the tournaments that can be locked, and return their ids."""
    lockable = Tournament.objects.select_for_update(no_key=True, skip_locked=not wait)
    locked = set(lockable.filter(id__in=tournament_ids).order_by("id").values_list("id", flat=True))
    for entry in user.entries.filter(tournament__in=locked):
        if entry.name.partition(" (")[0] != user.name:
            entry.name = free_name(entry.tournament_id, user)
            entry.save(update_fields=["name"])
        _name_seats(entry)
    Tournament.objects.filter(id__in=locked).update(revision=F("revision") + 1)
    return locked


def _name_seats(entry: Entry) -> None:
    # SQLite cannot look into a JSON list, so the search in its text only narrows them down.
    heats = Heat.objects.filter(tournament=entry.tournament_id, lineup__icontains=str(entry.pk))
    seats = {
        heat.table_id: heat.lineup.index(entry.pk)
        for heat in heats
        if heat.table_id and entry.pk in heat.lineup
    }
    rename_seats(seats, entry.name)
    copy_names_at(list(seats))
