"""What is coming: as a page, and as iCalendar feeds."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

import icalendar
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.visits import visitor_of
from common.links import public_url
from common.pages import fresh_page
from frontend.catalogue import offered_games
from tournaments.creating import may_organise
from tournaments.models import AHEAD, GONE, Entry, Stage, Tournament
from tournaments.running.changes import find_tournament
from tournaments.running.recurrence import dates_after
from tournaments.views.estimate import USUAL_FIELD, estimate_minutes

_PAGE_AHEAD, _FEED_AHEAD, _FEED_BACK = timedelta(weeks=5), timedelta(weeks=26), timedelta(weeks=5)
_PAST_A_PAGE = 10


class Date(NamedTuple):
    """A date in the calendar. A later one of a series has the tournament that is now open."""

    starts_at: datetime
    tournament: Tournament

    @property
    def is_open(self) -> bool:
        return self.starts_at == self.tournament.starts_at


@fresh_page
def calendar_page(request: HttpRequest) -> HttpResponse:
    seen = Q(private=False)
    if user := visitor_of(request):
        entered = Entry.objects.filter(user=user).values("tournament_id")
        seen |= Q(organiser=user) | Q(id__in=entered)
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
    return _feed(request, tournament.name, Tournament.objects.filter(series=tournament.series))


def _dates(tournaments: Iterable[Tournament], ahead: timedelta) -> list[Date]:
    dates, end = [], timezone.now() + ahead
    for tournament in tournaments:
        dates.append(Date(tournament.starts_at, tournament))
        if tournament.status == Stage.SCHEDULED:
            later = takewhile(end.__ge__, dates_after(tournament, tournament.starts_at))
            dates += [Date(date, tournament) for date in later]
    return sorted(dates, key=lambda date: date.starts_at)


def _feed(request: HttpRequest, name: str, tournaments: QuerySet[Tournament]) -> HttpResponse:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Ravspel//Tournaments//EN")
    calendar.add("x-wr-calname", name)
    recent = tournaments.filter(starts_at__gt=timezone.now() - _FEED_BACK)
    for date in _dates(recent, _FEED_AHEAD):
        calendar.add_component(_event(request, date))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, date: Date) -> icalendar.Event:
    tournament, event = date.tournament, icalendar.Event()
    minutes = estimate_minutes(tournament, tournament.max_players or USUAL_FIELD)
    in_series = reverse("tournament-series", args=[tournament.series])
    link = public_url(request, tournament.get_absolute_url() if date.is_open else in_series)
    # It stays the same when a date of a series becomes a tournament of its own.
    event.add("uid", f"{tournament.series}-{date.starts_at:%Y%m%dT%H%M%S}@ravspel")
    event.add("dtstamp", timezone.now())
    start = tournament.held_at if date.is_open else date.starts_at
    event.add("sequence", int(start != date.starts_at))
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=minutes))
    event.add("summary", tournament.name)
    event.add("description", f"{tournament.rules.title}\n{link}")
    event.add("url", link)
    event.add("status", "CANCELLED" if tournament.status == Stage.CANCELLED else "CONFIRMED")
    return event
