"""The steps that a tournament takes by itself. Any worker may ask for them, any number of times."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.database import OUTAGE_ERRORS
from frontend.catalogue import offered_games
from games.tables.managing import cancel_table
from games.tables.models import Status
from games.tables.store.due import RETRY_AFTER_ERROR
from tournaments.models import Cause, Heat, Repeat, Stage, Tournament
from tournaments.running.changes import REMINDER_AHEAD, check_in_at, edit_tournament, next_step_at
from tournaments.running.mail import send_cancellations, send_reminders
from tournaments.running.recurrence import later_dates
from tournaments.running.rounds import open_round, take_in_results
from tournaments.running.scoreboard import Scoreboard

logger = logging.getLogger(__name__)

LONG_PAST = timedelta(minutes=30)
# The least time to check in, when an outage has swallowed the check-in.
_LATE_CHECK_IN = timedelta(minutes=5)


def advance_due() -> None:
    for tournament_id in list(_due().order_by("due_at").values_list("id", flat=True)):
        try:
            _advance(tournament_id)
        except OUTAGE_ERRORS:
            raise
        except Exception:
            logger.exception("Tournament %s is put off after an error", tournament_id)
            again = timezone.now() + RETRY_AFTER_ERROR
            Tournament.objects.filter(id=tournament_id).update(put_off_until=again)


def next_advance_at() -> datetime | None:
    """When `advance_due` next has something to do."""
    if _due().exists():
        return timezone.now()
    coming = Tournament.objects.filter(due_at__gt=timezone.now()).order_by("due_at")
    return coming.values_list("due_at", flat=True).first()


def move_breaks_back(by: timedelta, **_: object) -> None:
    """Keep the breaks between rounds as long as they were when the clock stepped back."""
    resting = Tournament.objects.filter(status=Stage.RUNNING, next_round_at__isnull=False)
    for tournament_id in resting.order_by("id").values_list("id", flat=True):
        with edit_tournament(tournament_id) as tournament:
            tournament.next_round_at = tournament.next_round_at and tournament.next_round_at - by


def has_enough_players(tournament: Tournament) -> bool:
    return len(Scoreboard(tournament).ready) >= tournament.fewest_players


def start(tournament: Tournament) -> None:
    """Start a locked tournament that has enough players."""
    tournament.status, tournament.check_in_open = Stage.RUNNING, False
    tournament.started_at = timezone.now()
    schedule_next(tournament)
    open_round(tournament)


def call_off(tournament: Tournament, cause: str, *, of_series: bool = False) -> None:
    """Cancel a locked tournament and its matches in play, with a `Cause` or none.

    A series goes on with its next date, unless `of_series`.
    """
    if of_series or (cause == Cause.GAME_OFF and "game" not in tournament.series_terms):
        tournament.repeat = Repeat.ONCE
    if tournament.status == Stage.SCHEDULED:
        schedule_next(tournament)
    in_play = tournament.heats.filter(scored=False)
    for table_id in sorted(in_play.exclude(table=None).values_list("table_id", flat=True)):
        cancel_table(table_id, "cancelled")
    in_play.update(scored=True)
    tournament.status, tournament.cause = Stage.CANCELLED, cause
    tournament.next_round_at, tournament.ended_at = None, timezone.now()
    tournament.check_in_open = False
    send_cancellations(tournament, of_series=of_series)


def _due() -> QuerySet[Tournament]:
    now = timezone.now()
    ended = Heat.objects.filter(scored=False, table__status=Status.CLOSED).values("tournament_id")
    overdue = Tournament.objects.filter(Q(due_at__lte=now) | Q(status=Stage.RUNNING, id__in=ended))
    return overdue.exclude(put_off_until__gt=now)


@transaction.atomic
def _advance(tournament_id: str) -> None:
    # One that is locked is being seen to, and must not keep this worker from the others.
    if not _due().filter(id=tournament_id).select_for_update(skip_locked=True, no_key=True):
        return
    with edit_tournament(tournament_id) as tournament:
        if tournament.status == Stage.SCHEDULED:
            _run_scheduled_step(tournament)
        elif tournament.status == Stage.RUNNING:
            take_in_results(tournament)
            if _round_is_due(tournament):
                open_round(tournament)


def _run_scheduled_step(tournament: Tournament) -> None:
    now, opens_at = timezone.now(), check_in_at(tournament)
    if tournament.game not in offered_games():
        call_off(tournament, Cause.GAME_OFF)
        return
    if now > (tournament.next_round_at or tournament.starts_at) + LONG_PAST:
        call_off(tournament, Cause.MISSED)
        return
    if not tournament.reminded and now >= tournament.starts_at - REMINDER_AHEAD:
        tournament.reminded = True
        send_reminders(tournament)
    if opens_at and now >= opens_at and not tournament.check_in_open:
        tournament.check_in_open = True
        if now > opens_at + timedelta(seconds=10):
            least = min(_LATE_CHECK_IN, tournament.starts_at - opens_at)
            tournament.next_round_at = max(tournament.starts_at, now + least)
    if not _round_is_due(tournament):
        return
    if has_enough_players(tournament):
        start(tournament)
    else:
        call_off(tournament, Cause.TOO_FEW)


def _round_is_due(tournament: Tournament) -> bool:
    return tournament.next_round_at is not None and tournament.next_round_at <= timezone.now()


def schedule_next(tournament: Tournament) -> None:
    """Make a series' next date. Call it once, as a locked tournament starts or is cancelled."""
    now = timezone.now()
    if date := next((one for one in later_dates(tournament) if one.starts_at > now), None):
        following = tournament.new_date()
        following.listed_as = date.listed_as
        schedule_date(following, date.starts_at)


def schedule_date(tournament: Tournament, date: datetime) -> Tournament:
    tournament.starts_at = tournament.next_round_at = date
    opens_at = check_in_at(tournament)
    tournament.check_in_open = opens_at is not None and opens_at <= timezone.now()
    tournament.due_at = next_step_at(tournament)
    tournament.save(force_insert=True)
    return tournament
