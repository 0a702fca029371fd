"""What is coming: as a page, and as iCalendar feeds."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import icalendar
from django.core import signing
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.visits import visitor_of
from common.links import public_url
from common.pages import fresh_page
from frontend.catalogue import offered_games
from tournaments.creating import may_organise
from tournaments.membership import roles_in
from tournaments.models import AHEAD, GONE, DroppedDate, Entry, Stage, Tournament
from tournaments.organising import require_visible
from tournaments.running.changes import find_tournament
from tournaments.running.listing import FEED_AHEAD, dates_within
from tournaments.views.estimate import USUAL_FIELD, estimate_minutes

_PAGE_AHEAD, _FEED_BACK = timedelta(weeks=5), timedelta(weeks=5)
_PAST_A_PAGE = 10


class Date(NamedTuple):
    """A date in the calendar. A later one of a series has a tournament that is not stored."""

    starts_at: datetime
    tournament: Tournament
    is_open: bool


@fresh_page
def calendar_page(request: HttpRequest) -> HttpResponse:
    seen = Q(private=False)
    if user := visitor_of(request):
        entered = Entry.objects.filter(user=user).values("tournament_id")
        own = Q(organiser=user) | Q(co_organiser=user) | Q(id__in=entered)
        clubs = set(Tournament.objects.filter(own).exclude(club="").values_list("club", flat=True))
        seen |= own & ~Q(club__in=[club for club in clubs if not roles_in(club, [user.pk])])
    listed = Tournament.objects.filter(seen).annotate(
        players=Count("entries", filter=~Q(entries__state__in=GONE))
    )
    # A cancelled date stays where people look for it.
    off = Q(status=Stage.CANCELLED, round=0, starts_at__gt=timezone.now())
    past = listed.exclude(Q(status__in=AHEAD) | off).order_by("-ended_at", "id")
    context = {
        "running": listed.filter(status=Stage.RUNNING).order_by("starts_at"),
        "dates": _dates(listed.filter(Q(status=Stage.SCHEDULED) | off), _PAGE_AHEAD),
        "page": Paginator(past, _PAST_A_PAGE).get_page(request.GET.get("page")),
        "may_organise": may_organise(user),
        "first_game": next(iter(offered_games())),
    }
    return render(request, "tournaments/calendar.html", context)


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    name = f"Rävspel: {gettext('Tournaments')}"
    return _feed(request, name, Tournament.objects.filter(private=False))


@require_safe
def series_feed(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find_tournament(tournament_id)
    if tournament.club:
        reader = _reader_by(request.GET.get("key", ""), tournament) or visitor_of(request)
        require_visible(tournament.id, reader)
    return _feed(request, tournament.name, tournament.linked_dates())


def feed_path(tournament: Tournament, user: User | None) -> str:
    """The address of a series' feed. A calendar sends no cookie, so a club's names its reader."""
    key = {"key": _signer(tournament).sign(str(user.pk))} if tournament.club and user else None
    return reverse("tournament-ics", args=[tournament.id], query=key)


def _reader_by(key: str, tournament: Tournament) -> User | None:
    try:
        user = User.objects.filter(pk=_signer(tournament).unsign(key)).first()
    except signing.BadSignature:
        return None
    return user and (user.logged_in_as or user)


def _signer(tournament: Tournament) -> signing.Signer:
    return signing.Signer(salt=f"feed of {tournament.series}", sep=".")


def _dates(tournaments: Iterable[Tournament], ahead: timedelta) -> list[Date]:
    dates = []
    for tournament in tournaments:
        dates.append(Date(tournament.starts_at, tournament, is_open=True))
        if tournament.status == Stage.SCHEDULED:
            dates += [_later(tournament, *date) for date in dates_within(tournament, ahead)]
    return sorted(dates, key=lambda date: date.starts_at)


def _later(tournament: Tournament, starts_at: datetime, listed_as: datetime) -> Date:
    later = tournament.new_date()
    later.starts_at, later.listed_as, later.changed_at = starts_at, listed_as, tournament.changed_at
    return Date(starts_at, later, is_open=False)


def _dropped(tournaments: QuerySet[Tournament], since: datetime) -> Iterator[Date]:
    rows = DroppedDate.objects.filter(tournament__in=tournaments, starts_at__gt=since)
    for row in rows.select_related("tournament").order_by("starts_at"):
        date = _later(row.tournament, row.starts_at, row.listed_as)
        date.tournament.status, date.tournament.sequence = Stage.CANCELLED, row.sequence
        yield date


def _feed(request: HttpRequest, name: str, tournaments: QuerySet[Tournament]) -> HttpResponse:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Ravspel//Tournaments//EN")
    calendar.add("x-wr-calname", icalendar.vText(name))
    calendar.add("x-published-ttl", "PT1H")
    calendar.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    since = timezone.now() - _FEED_BACK
    recent = tournaments.filter(starts_at__gt=since)
    dates = {_uid(date): date for date in _dates(recent, FEED_AHEAD)}
    for date in _dropped(tournaments, since):
        dates.setdefault(_uid(date), date)
    for date in dates.values():
        calendar.add_component(_event(request, date))
    if not calendar.subcomponents:
        # RFC 5545 allows no calendar without a component.
        calendar.add_component(icalendar.Timezone.from_tzinfo(UTC))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _uid(date: Date) -> str:
    """It stays the same when a date moves, and when it becomes a tournament of its own."""
    return f"{date.tournament.series}-{date.tournament.uid_time:%Y%m%dT%H%M%S}@ravspel"


def _event(request: HttpRequest, date: Date) -> icalendar.Event:
    tournament, event = date.tournament, icalendar.Event()
    minutes = estimate_minutes(tournament, tournament.max_players or USUAL_FIELD)
    in_series = reverse("tournament-series", args=[tournament.series])
    link = public_url(request, tournament.get_absolute_url() if date.is_open else in_series)
    start = tournament.held_at if date.is_open else date.starts_at
    began_early = start != date.starts_at
    changed_at = max(tournament.changed_at, start) if began_early else tournament.changed_at
    lines = (tournament.rules.title, tournament.description, link)
    event.add("uid", _uid(date))
    event.add("sequence", tournament.sequence + began_early)
    # In a calendar with no METHOD, this is when the event was last changed.
    event.add("dtstamp", changed_at)
    event.add("last-modified", changed_at)
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=minutes))
    event.add("summary", tournament.name)
    event.add("description", "\n".join(filter(None, lines)))
    event.add("url", link)
    event.add("status", "CANCELLED" if tournament.status == Stage.CANCELLED else "CONFIRMED")
    return event
