"""What tournaments add to the other apps' pages, in answer to their signals."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext

from accounts.models import Bar, Block, User
from accounts.sanctions import in_force
from common.database import fetch, ids_subquery
from games.engine.game import Json
from games.moderation.overview import UpcomingTournament
from games.tables.models import Table
from games.tables.state.special_terms import Circle
from tournaments.membership import link_to
from tournaments.models import (
    AHEAD,
    GONE,
    Announcement,
    Cause,
    Entry,
    Format,
    Heat,
    Stage,
    State,
    Tournament,
)

_NEWS_SHOWS = timedelta(hours=3)
_APPOINTMENT_SHOWS = timedelta(weeks=1)
_EXCERPT_LENGTH = 140
_FEW_TABLES = 6
_MOST_UPCOMING, _MOST_TROPHIES = 10, 24


def bulletins_for(user_ids: Collection[int], **_: Any) -> Iterator[tuple[int, Json]]:
    # The two long queries take far longer to write than this one, and most players need neither.
    if Entry.objects.filter(user_id__in=ids_subquery(user_ids)).exists():
        yield from _state_bulletins(user_ids)
        yield from _announcement_bulletins(user_ids)
    yield from _appointment_bulletins(user_ids)


def _state_bulletins(user_ids: Collection[int]) -> Iterator[tuple[int, Json]]:
    since = timezone.now() - _NEWS_SHOWS
    sanctions = in_force().filter(user=OuterRef("user"))
    is_barred = Exists(sanctions.filter(bar=Bar.SITE)) | (
        Exists(sanctions.filter(bar=Bar.RATED)) & Q(tournament__rated=True)
    )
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
    entries = entries.filter(~is_barred | Q(tournament__status=Stage.CANCELLED))
    for entry in entries.exclude(state__in=GONE).select_related("tournament").order_by("pk"):
        tournament = entry.tournament
        kind = "check_in" if tournament.check_in_open else "away"
        if tournament.status == Stage.CANCELLED:
            kind = "too_few" if tournament.cause == Cause.TOO_FEW else "cancelled"
        elif kind == "away" and not tournament.takes_entries:
            continue
        # Check-in opens again after a new time, and must be shown to one who put it away.
        occasion = f"{entry.confirmed_at.timestamp():.0f} {tournament.starts_at.timestamp():.0f}"
        assert entry.user_id is not None
        yield entry.user_id, _bulletin(tournament, kind, occasion)


def _announcement_bulletins(user_ids: Collection[int]) -> Iterator[tuple[int, Json]]:
    """The latest message of each tournament, and a new time that came after the player's entry."""
    later = Announcement.objects.filter(
        tournament=OuterRef("tournament"), is_move=OuterRef("is_move"), pk__gt=OuterRef("pk")
    )
    is_news = Q(tournament__status__in=AHEAD) | Q(made_at__gt=timezone.now() - _NEWS_SHOWS)
    is_taken_down = Q(tournament__status=Stage.CANCELLED, tournament__cause="")
    has_blocked = Exists(Block.objects.filter(user=OuterRef("reader"), other=OuterRef("by")))
    announcements = (
        Announcement.objects.filter(
            Q(is_news, ~is_taken_down, is_move=False)
            | Q(
                is_move=True,
                tournament__status=Stage.SCHEDULED,
                tournament__entries__confirmed_at__lte=F("made_at"),
            ),
            ~Exists(later),
            tournament__entries__user__in=ids_subquery(user_ids),
            tournament__entries__state__in=[state for state in State if state not in GONE],
        )
        .annotate(reader=F("tournament__entries__user"))
        .filter(Q(is_move=True) | ~has_blocked)
    )
    for one in announcements.select_related("tournament").order_by("pk"):
        bulletin = _bulletin(one.tournament, "moved" if one.is_move else "message", str(one.pk))
        text = Truncator(one.text).chars(_EXCERPT_LENGTH) or one.tournament.starts_at.isoformat()
        yield one.reader, bulletin | {"text": text}


def _appointment_bulletins(user_ids: Collection[int]) -> Iterator[tuple[int, Json]]:
    recent = Tournament.objects.filter(
        co_organiser__in=ids_subquery(user_ids),
        appointed_at__gt=timezone.now() - _APPOINTMENT_SHOWS,
    )
    for one in recent.order_by("appointed_at"):
        assert one.co_organiser_id is not None
        assert one.appointed_at is not None
        yield (
            one.co_organiser_id,
            _bulletin(one, "appointed", f"{one.appointed_at.timestamp():.0f}"),
        )


def _bulletin(tournament: Tournament, kind: str, occasion: str) -> Json:
    return {
        "id": f"{tournament.id} {kind} {occasion}",
        "tournament": tournament.id,
        "name": tournament.name,
        "url": tournament.get_absolute_url(),
        kind: True,
    }


def upcoming_tournaments(**_: Any) -> list[UpcomingTournament]:
    scheduled = Tournament.objects.filter(status=Stage.SCHEDULED).order_by("starts_at")
    counted = scheduled.annotate(players=Count("entries", filter=~Q(entries__state__in=GONE)))
    return [
        UpcomingTournament(one.name, one.get_absolute_url(), one.starts_at, one.players)
        for one in counted[:_MOST_UPCOMING]
    ]


def table_page_context(table: Table, **_: Any) -> Json | None:
    """The title of a tournament's table, and the way back from it."""
    if not (table.tournament and (heats := fetch(Heat, "table_id", [table.id]))):
        return None
    [heat] = heats
    numbered = gettext("Table %(number)s") % {"number": heat.number}
    return {
        "title": gettext("Final") if heat.is_final else numbered,
        "back_url": reverse("tournament", args=[heat.tournament_id]),
        "back_label": gettext("To the tournament"),
        "notices_wait": 0 if table.seq else _notices_wait(heat),
    }


def circle_of_table(table: Table, user: User | None, **_: Any) -> Circle | None:
    """The tables of a club's tournament are for the club."""
    found = fetch(Tournament, "id", [table.tournament]) if table.tournament else []
    if not (found and found[0].club):
        return None
    link = link_to(found[0].club, user) if user else None
    return Circle(includes_user=True, **link) if link else Circle(includes_user=False)


def _notices_wait(heat: Heat) -> int:
    """The seconds that a page puts its notices off, while a full room goes to its tables."""
    return 0 if heat.number <= _FEW_TABLES else 10 + heat.number % 6


def trophies_panel(request: HttpRequest, player: User, **_: Any) -> str:
    """Render a player's trophies. Others see only those of public tournaments."""
    won = player.entries.filter(place__lte=3).select_related("tournament")
    if request.user != player:
        won = won.filter(tournament__private=False)
    trophies = won.order_by("place", "-tournament__ended_at")[:_MOST_TROPHIES]
    return render_to_string("tournaments/trophies.html", {"trophies": trophies}, request)
