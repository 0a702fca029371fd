"""A person's progress, on a page of its own and on their profile. Only they see it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.models import User
from accounts.visits import visitor_of
from common.pages import fresh_page
from frontend.charts import line_chart
from games.engine import GAMES
from games.reviews import progress
from games.reviews.models import Review
from games.reviews.views.moment import practice_url
from games.reviews.views.wording import kind_name


@fresh_page
def progress_page(request: HttpRequest) -> HttpResponse:
    user = visitor_of(request)
    return render(request, "reviews/progress_page.html", {"games": _describe(user) if user else []})


def profile_panel(request: HttpRequest, player: User, **_: Any) -> str | None:
    games = _describe(player) if request.user == player else []
    return render_to_string("reviews/progress.html", {"games": games}) if games else None


def _describe(user: User) -> list[dict[str, Any]]:
    described = []
    for key, game in GAMES.items():
        if reviews := progress.reviews_of(user, key):
            mistakes = progress.mistakes_in(reviews)
            described.append(
                {
                    "game": game,
                    "matches": len(reviews),
                    "accuracy": _over_time(list(reviews), progress.accuracy_of),
                    "memory": _over_time(list(reviews), progress.memory_of),
                    "dearest": mistakes and kind_name(mistakes[0].decision["kind"]),
                    "practice_url": mistakes and practice_url(*mistakes[0]),
                }
            )
    return described


def _over_time(
    reviews: list[Review], measure: Callable[[Review], progress.Tally]
) -> dict[str, Any]:
    measured = [(one, value) for one in reversed(reviews) if (value := measure(one)).out_of]
    if not measured:
        return {}
    tallies = [value for _, value in measured]
    values = [one.percent for one in tallies]
    return {
        "mean": progress.Tally(*map(sum, zip(*tallies, strict=True))).percent,
        "chart": line_chart(values, from_zero=True) if len(values) > 1 else None,
        "first": measured[0][0].ended_at,  # type: ignore[attr-defined]
        "last": measured[-1][0].ended_at,  # type: ignore[attr-defined]
    }
