"""The page of the daily deals, and their panels on the home page and the profile."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.dateparse import parse_date

from accounts.models import User
from accounts.visits import visitor_of
from common.database import models_with
from common.pages import fresh_page
from common.times import site_day
from frontend.catalogue import offered_games
from games.challenges.making import daily_challenge, require_past_day
from games.challenges.models import Attempt, Challenge, SentChallenge
from games.challenges.results import banned_users, days_played, streak_of
from games.challenges.sending import waiting_sendings
from games.challenges.views.comparison import write_score

_WEEKS, _MOST_WAITING, _MOST_LISTED = 5, 5, 20


@fresh_page
def daily_page(request: HttpRequest) -> HttpResponse:
    user, day = visitor_of(request), _asked_day(request)
    played = days_played(user) if user else set()
    attempts = user.attempts.filter(challenge__day=day) if user else Attempt.objects.none()
    context = {
        "day": day,
        "is_today": day == site_day(),
        "deals": _deals(dict(attempts.values_list("challenge__game", "score"))),
        "challenges": _own_challenges(user) if user else [],
        **_calendar(played),
    }
    return render(request, "challenges/daily.html", context)


@fresh_page
def go_to_daily(request: HttpRequest, game_key: str) -> HttpResponse:
    if game_key not in offered_games():
        raise Http404
    return redirect(daily_challenge(game_key, _asked_day(request)))


def home_panel(request: HttpRequest, user: User | None, **_: Any) -> str:
    """Render today's deals, the streak, and the challenges that wait for the user."""
    today, todays = site_day(), {}
    context: dict[str, Any] = {"is_today": True}
    columns = {Attempt: "user_id", SentChallenge: "recipient_id", Challenge: "maker_id"}
    has = models_with(user.pk, columns) if user else set()
    if user and Attempt in has:
        current = user.attempts.filter(challenge__closes_at__gt=timezone.now())
        current = current.select_related("challenge")
        todays = {one.challenge.game: one.score for one in current if one.challenge.day == today}
        begun = [one.challenge for one in current if one.score is None]
        context["begun"] = [one for one in begun if one.day != today][:_MOST_WAITING]
        context["streak"] = streak_of(days_played(user), today)
    if user and SentChallenge in has:
        waiting = waiting_sendings().filter(recipient=user).select_related("challenge", "sender")
        context["received"] = waiting.order_by("challenge__ends_at")[:_MOST_WAITING]
    if user and Challenge in has:
        context["played_by"] = _lately_played(user)
    context |= {"deals": _deals(todays), "deals_key": (list(offered_games()), todays)}
    return render_to_string("challenges/home_panel.html", context, request)


def profile_panel(request: HttpRequest, player: User, **_: Any) -> str | None:
    played = days_played(player)
    return render_to_string("challenges/profile_panel.html", _calendar(played)) if played else None


def _asked_day(request: HttpRequest) -> date:
    try:
        return require_past_day(parse_date(request.GET.get("day", "")) or site_day())
    except ValueError:
        raise Http404 from None


def _deals(scores: dict[str, int | None]) -> list[dict[str, Any]]:
    """A day's deal in each game. `scores` has the games that are begun, with None if unfinished."""
    return [
        {
            "game": game,
            "is_begun": key in scores,
            "total": None if scores.get(key) is None else write_score(scores[key]),
        }
        for key, game in offered_games().items()
    ]


def _in_results() -> Q:
    """The condition for counting those of a challenge's attempts that its results list."""
    is_counted = Q(
        attempts__score__isnull=False, attempts__is_practice=False, attempts__is_voided=False
    )
    return is_counted & ~Q(attempts__user__in=banned_users())


def _lately_played(maker: User) -> QuerySet[Challenge]:
    """The maker's challenges that someone else has finished in the last day."""
    others = _in_results() & (Q(attempts__user__gt=maker.pk) | Q(attempts__user__lt=maker.pk))
    since = timezone.now() - timedelta(days=1)
    made = maker.challenges.filter(closes_at__gt=since).annotate(
        players=Count("attempts", filter=others), latest=Max("attempts__finished_at", filter=others)
    )
    return made.filter(latest__gt=since).order_by("-latest")[:_MOST_WAITING]


def _own_challenges(user: User) -> list[dict[str, Any]]:
    """The latest challenges by link that the user has made, been sent or played."""
    received = waiting_sendings().filter(recipient=user).values("challenge")
    own = Q(maker=user) | Q(pk__in=user.attempts.values("challenge")) | Q(pk__in=received)
    latest = Challenge.objects.filter(own, day=None).select_related("maker").order_by("-ends_at")
    listed = list(latest.annotate(players=Count("attempts", filter=_in_results()))[:_MOST_LISTED])
    scores = dict(user.attempts.filter(challenge__in=listed).values_list("challenge", "score"))
    return [
        {
            "challenge": one,
            "total": None if scores.get(one.id) is None else write_score(scores[one.id]),
        }
        for one in listed
    ]


def _calendar(played: Collection[date]) -> dict[str, Any]:
    """The last weeks, from a Monday, and the streak."""
    today = site_day()
    first = today - timedelta(days=today.weekday(), weeks=_WEEKS - 1)
    days = [first + timedelta(days=number) for number in range(7 * _WEEKS)]
    return {
        "weeks": [days[start : start + 7] for start in range(0, len(days), 7)],
        "played": played,
        "today": today,
        "streak": streak_of(played, today),
    }
