"""Finding a tournament and changing it. The lock on its row is what makes each step happen once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_noop

from common.database import fetch
from common.refusals import NotFound, Refusal
from games.tables.models import ID_PATTERN
from tournaments.models import Entry, Stage, Tournament
from tournaments.running.listing import note_changes
from tournaments.signals import tournaments_topic

REMINDER_AHEAD = timedelta(hours=1)


def find_tournament(tournament_id: str, *, lock: bool = False) -> Tournament:
    ids = [tournament_id] if re.fullmatch(ID_PATTERN, tournament_id) else []
    if lock:
        found = list(Tournament.objects.select_for_update(no_key=True).filter(id__in=ids))
    else:
        found = fetch(Tournament, "id", ids)
    if not found:
        raise NotFound("no_such_tournament", gettext_noop("There is no such tournament."))
    return found[0]


def find_entry(tournament: Tournament, entry_id: str) -> Entry:
    is_id = re.fullmatch("[0-9]{1,18}", entry_id)
    if (entry := tournament.entries.filter(pk=entry_id).first() if is_id else None) is None:
        raise NotFound("no_such_entry", gettext_noop("That player is not in the tournament."))
    return entry


@contextmanager
def edit_tournament(tournament_id: str) -> Iterator[Tournament]:
    """Lock a tournament for the block, and then save it with the time of its next step."""
    with transaction.atomic():
        tournament = find_tournament(tournament_id, lock=True)
        before = copy(tournament)
        yield tournament
        note_changes(before, tournament)
        tournament.revision += 1
        tournament.due_at = next_step_at(tournament)
        tournament.save()
        tournaments_topic.publish([tournament.id])


def lock_series(series: str) -> list[Tournament]:
    """Lock every date of a series for the transaction, and return them, the earliest first."""
    dates = Tournament.objects.filter(series=series).select_for_update(no_key=True).order_by("id")
    locked = list[Tournament]()
    # One that starts meanwhile has scheduled another.
    while len(found := list(dates.all())) != len(locked):
        locked = found
    return sorted(locked, key=lambda date: date.starts_at)


def next_step_at(tournament: Tournament) -> datetime | None:
    """When the next step is due, or None, as in a round, which waits for its tables."""
    times = [tournament.next_round_at]
    if tournament.status == Stage.SCHEDULED and not tournament.reminded:
        times.append(tournament.starts_at - REMINDER_AHEAD)
    if tournament.status == Stage.SCHEDULED and not tournament.check_in_open:
        times.append(check_in_at(tournament))
    return min(filter(None, times), default=None)


def check_in_at(tournament: Tournament) -> datetime | None:
    minutes = tournament.check_in_minutes
    return tournament.starts_at - timedelta(minutes=minutes) if minutes else None


def require_ahead(tournament: Tournament) -> None:
    if tournament.status == Stage.CANCELLED:
        raise Refusal("tournament_over", gettext_noop("The tournament was cancelled."))
    if not tournament.is_ahead:
        raise Refusal("tournament_over", gettext_noop("The tournament is over."))
