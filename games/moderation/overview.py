"""How the site is doing, now and over time."""

import time
from datetime import date, datetime, timedelta
from itertools import chain
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Count, Min, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import gettext_lazy

from common.queues import INSTANT, MAIL, PACED, REVIEW, SLOW
from common.signals import collect
from games.lobby.listing import online_users
from games.matches.models import FinishedMatch
from games.moderation.models import Case, Heartbeat, Sample
from games.moderation.signals import upcoming_tournaments_requested
from games.tables.models import Server, Status, Table
from games.tables.state.paces import CLOCKED
from games.tables.state.timing import Timing
from games.tables.store.due import RETRY_AFTER_ERROR
from games.tables.store.heartbeats import DEAD

QUEUES = {
    PACED: gettext_lazy("Bots, quick match and tournaments"),
    INSTANT: gettext_lazy("Tables at full speed"),
    SLOW: gettext_lazy("Results and ratings"),
    MAIL: gettext_lazy("Sending mail"),
    REVIEW: gettext_lazy("The coach's reviews"),
}
# Longer than any clock and its grace.
_STUCK_SECONDS = 120
_SILENT = timedelta(minutes=1)
_CHARTED_DAYS = 30


class UpcomingTournament(NamedTuple):
    title: str
    url: str
    starts_at: datetime
    players: int


class Worker(NamedTuple):
    queue: str
    seen_at: datetime | None
    is_well: bool

    @property
    def job(self) -> str:
        return str(QUEUES[self.queue])

    @property
    def is_set_up(self) -> bool:
        """Whether it has a job to do. The mail queue's worker runs on a site with no mail too."""
        return self.queue != MAIL or bool(settings.MAIL_URL)


def upcoming_tournaments() -> list[UpcomingTournament]:
    coming = chain(*collect(upcoming_tournaments_requested))
    return sorted(coming, key=lambda one: one.starts_at)[:10]


def stuck_tables() -> list[str]:
    """The ids of the tables whose move or finalizing has been overdue for two minutes."""
    # With no running clock, a step that is not hurried only tells a person that the table waits.
    owes_a_move = Q(hurried=True) | Q(pace__in=CLOCKED) | ~Q(tournament="")
    overdue = Table.objects.filter(
        Q(status=Status.OVER) | Q(owes_a_move, status=Status.PLAYING, paused=False),
        due_at__lte=timezone.now() + RETRY_AFTER_ERROR,
    )
    stuck, long_ago = [], time.time() - _STUCK_SECONDS
    for table_id, stored, ended_at in overdue.values_list("id", "timing", "ended_at"):
        timing, ended = Timing.read(stored), ended_at.timestamp() if ended_at else 0
        if max(timing.moved_at, timing.person_at, timing.held_until, ended) < long_ago:
            stuck.append(table_id)
    return stuck


def current_sample() -> Sample:
    now = timezone.now()
    oldest = Case.objects.filter(closed_at=None).aggregate(at=Min("opened_at", default=now))["at"]
    return Sample(
        online=online_users().count(),
        live=Table.objects.filter(status=Status.PLAYING, due_at__isnull=False).count(),
        stuck=len(stuck_tables()),
        waited=max(0, (now - oldest) // timedelta(minutes=1)),
    )


def last_day() -> list[Sample]:
    return list(Sample.objects.filter(at__gt=timezone.now() - timedelta(days=1)).order_by("at"))


def matches_a_day() -> dict[date, int]:
    """How many matches ended on each UTC day, unlisted and called-off ones too."""
    return count_by_day(FinishedMatch.objects.all(), "ended_at", Count("*"))


def first_charted_day() -> datetime:
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    return today - timedelta(_CHARTED_DAYS - 1)


def count_by_day(rows: QuerySet[Any], time_field: str, count: Count) -> dict[date, int]:
    """Count rows by the UTC day of one of their fields, for each day of a chart."""
    first = first_charted_day()
    recent = rows.filter(**{f"{time_field}__gte": first}).annotate(day=TruncDate(time_field))
    counts = dict(recent.values("day").annotate(count=count).values_list("day", "count"))
    days = (first.date() + timedelta(number) for number in range(_CHARTED_DAYS))
    return {day: counts.get(day, 0) for day in days}


def note_heartbeat(queue: str) -> None:
    Heartbeat.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})


def workers() -> list[Worker]:
    """Each queue's last heartbeat. Beat sends them, so if all are silent it may have stopped."""
    seen, limit = dict(Heartbeat.objects.values_list("queue", "at")), timezone.now() - _SILENT
    return [Worker(queue, seen.get(queue), seen.get(queue, limit) > limit) for queue in QUEUES]


def web_servers() -> int:
    return Server.objects.filter(seen_at__gt=timezone.now() - DEAD).count()
