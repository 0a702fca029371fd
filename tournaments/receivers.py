"""What a tournament tells its players on whichever page of the site they are."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone

from common.database import ids_subquery
from games.engine.game import Json
from games.moderation.overview import UpcomingTournament
from tournaments.models import GONE, Cause, Entry, Format, Stage, State, Tournament

_CANCELLATION_SHOWS = timedelta(hours=3)


def bulletins_for(user_ids: Collection[int]) -> Iterator[tuple[int, Json]]:
    since = timezone.now() - _CANCELLATION_SHOWS
    entries = Entry.objects.filter(
        Q(state=State.ENTERED, tournament__check_in_open=True)
        | Q(
            state__in=(State.ENTERED, State.AWAY),
            tournament__status=Stage.RUNNING,
            tournament__format=Format.SWISS,
        )
        | Q(tournament__status=Stage.CANCELLED, tournament__ended_at__gt=since),
        user_id__in=ids_subquery(user_ids),
    )
    for entry in entries.exclude(state__in=GONE).select_related("tournament").order_by("pk"):
        tournament = entry.tournament
        kind = "check_in" if tournament.check_in_open else "away"
        if tournament.status == Stage.CANCELLED:
            kind = "too_few" if tournament.cause == Cause.TOO_FEW else "cancelled"
        elif kind == "away" and not tournament.takes_entries:
            continue
        bulletin = {
            "id": f"{tournament.id} {kind} {entry.confirmed_at.timestamp():.0f}",
            "tournament": tournament.id,
            "name": tournament.name,
            "url": tournament.get_absolute_url(),
            kind: True,
        }
        yield entry.user_id, bulletin


_MOST = 10


def upcoming_tournaments() -> list[UpcomingTournament]:
    scheduled = Tournament.objects.filter(status=Stage.SCHEDULED).order_by("starts_at")
    counted = scheduled.annotate(players=Count("entries", filter=~Q(entries__state__in=GONE)))
    return [
        UpcomingTournament(one.name, one.get_absolute_url(), one.starts_at, one.players)
        for one in counted[:_MOST]
    ]
