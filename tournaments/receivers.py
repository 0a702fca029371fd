"""What tournaments add to the other apps' pages, in answer to their signals."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from common.database import ids_subquery
from games.engine.game import Json
from games.moderation.overview import UpcomingTournament
from games.tables.models import Table
from tournaments.models import GONE, Cause, Entry, Format, Heat, Stage, State, Tournament

_CANCELLATION_SHOWS = timedelta(hours=3)
_MOST_UPCOMING, _MOST_TROPHIES = 10, 24


def bulletins_for(user_ids: Collection[int], **_: Any) -> Iterator[tuple[int, Json]]:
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


def upcoming_tournaments(**_: Any) -> list[UpcomingTournament]:
    scheduled = Tournament.objects.filter(status=Stage.SCHEDULED).order_by("starts_at")
    counted = scheduled.annotate(players=Count("entries", filter=~Q(entries__state__in=GONE)))
    return [
        UpcomingTournament(one.name, one.get_absolute_url(), one.starts_at, one.players)
        for one in counted[:_MOST_UPCOMING]
    ]


def table_page_context(table: Table, **_: Any) -> Json | None:
    """The title of a tournament's table, and the way back from it."""
    heats = Heat.objects.filter(table=table).select_related("tournament")
    if not (table.tournament and (heat := heats.first())):
        return None
    numbered = gettext("Table %(number)s") % {"number": heat.number}
    return {
        "title": gettext("Final") if heat.is_final else numbered,
        "back_url": heat.tournament.get_absolute_url(),
        "back_label": gettext("To the tournament"),
    }


def trophies_panel(request: HttpRequest, player: User, **_: Any) -> str:
    """Render a player's trophies. Others see only those of public tournaments."""
    won = player.entries.filter(place__lte=3).select_related("tournament")
    if request.user != player:
        won = won.filter(tournament__private=False)
    trophies = won.order_by("place", "-tournament__ended_at")[:_MOST_TROPHIES]
    return render_to_string("tournaments/trophies.html", {"trophies": trophies}, request)
