"""Listing a series' dates, and keeping what calendar programs need to follow a change."""

from datetime import timedelta
from itertools import takewhile

from django.utils import timezone

from tournaments.models import DroppedDate, Stage, Tournament
from tournaments.running.recurrence import LaterDate, later_dates, rule_of

FEED_AHEAD = timedelta(weeks=26)
_LINKED_EACH_WAY = 12


def dates_within(tournament: Tournament, ahead: timedelta) -> list[LaterDate]:
    end = timezone.now() + ahead
    return list(takewhile(lambda date: date.starts_at <= end, later_dates(tournament)))


def other_dates(tournament: Tournament) -> list[Tournament]:
    """The nearest dates before and after this one that have been opened, the earliest first."""
    dates, start = tournament.linked_dates(), tournament.starts_at
    if not dates.exclude(id=tournament.id).exists():
        return []
    earlier = list(dates.filter(starts_at__lt=start).reverse()[:_LINKED_EACH_WAY])
    return [*reversed(earlier), *dates.filter(starts_at__gt=start)[:_LINKED_EACH_WAY]]


def note_changes(before: Tournament, after: Tournament) -> None:
    """Keep a locked tournament's UIDs, and raise the SEQUENCE of each date that has changed."""
    if _own_terms(before) != _own_terms(after):
        after.listed_as = before.uid_time
        after.sequence, after.changed_at = after.sequence + 1, timezone.now()
    if before.status == Stage.SCHEDULED and _series_terms(before) != _series_terms(after):
        if rule_of(before) != rule_of(after):
            after.first_rule = before.first_rule or rule_of(before)
        after.series_sequence, after.changed_at = after.series_sequence + 1, timezone.now()
        _note_dropped(dates_within(before, FEED_AHEAD), after)
    elif before.status == Stage.CANCELLED and after.status == Stage.SCHEDULED:
        after.series_sequence += 1
        _note_dropped([], after)


def _own_terms(tournament: Tournament) -> tuple[object, ...]:
    return tournament.terms(), tournament.starts_at, tournament.status == Stage.CANCELLED


def _series_terms(tournament: Tournament) -> dict[str, object]:
    return {**tournament.terms(), **tournament.series_terms}


def _note_dropped(listed: list[LaterDate], tournament: Tournament) -> None:
    """Store the dates that feeds list no more, and forget those that they have got back."""
    kept = {date.listed_as for date in dates_within(tournament, FEED_AHEAD)}
    lost = [date for date in listed if date.listed_as not in kept]
    stored = DroppedDate.objects.filter(tournament__series=tournament.series)
    stored.filter(listed_as__in=[*kept, *(date.listed_as for date in lost)]).delete()
    DroppedDate.objects.bulk_create(
        DroppedDate(tournament=tournament, sequence=tournament.series_sequence, **date._asdict())
        for date in lost
    )
    if lost:
        # One that has only moved out of reach comes back in time, and must then outrank this.
        tournament.series_sequence += 1
