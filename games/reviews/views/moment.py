"""A key moment on the real board, where the move can be tried again."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from accounts.visits import visitor_of
from common.pages import fresh_page
from common.rate_limits import caller_key, check_rate_limit
from games.coach import rounds_of
from games.coach.fox.memory import faces_known
from games.coach.reviewing import key_moments
from games.engine import GAMES, Match
from games.engine.game import Json
from games.engine.records import read_record
from games.matches.models import FinishedMatch
from games.matches.queries import find_visible_match
from games.matches.views.replay import table_for_viewing
from games.reviews.models import Review
from games.reviews.outcomes import states_after
from games.reviews.progress import mistakes_in, reviews_of
from games.reviews.reviewing import finished_review
from games.reviews.views.review import asked_player, moment_url
from games.reviews.views.wording import amount, why_best

_NO_CLOCK: Json = {"by": None, "clock_seconds": None}
_NO_THROW: Json = {"throwers": [], "target": 0}  # a throw is no answer here


@fresh_page
def moment_page(request: HttpRequest, match_id: str, move: int) -> HttpResponse:
    check_rate_limit("states", caller_key(request))
    match = find_visible_match(match_id, visitor_of(request), with_record=True)
    seat = asked_player(request, list(match.players.all())).seat
    back_url = f"{reverse('review', args=[match.pk])}?seat={seat}"
    if (review := finished_review(match, seat)) is None:
        return redirect(back_url)
    if (decision := next((one for one in review.mistakes if one["move"] == move), None)) is None:
        raise Http404
    is_practice = "practice" in request.GET
    cost = amount(decision["loss"], review.result["unit"])
    so_far = rounds_of(one for one in read_record(match.record).positions() if one.seq <= move)[-1]
    context = {
        "game": GAMES[match.game],
        "title": gettext("Try again"),
        "back_url": reverse("coach") if is_practice else back_url,
        "back_label": gettext("Your progress") if is_practice else gettext("The review"),
        "next_url": _next_url(request, match, review, move),
        "moment": {
            "table": table_for_viewing(match) | {"you": seat, "status": "playing", "result": None},
            "states": _states_of(so_far, seat),
            "outcomes": _outcomes_of(so_far, seat, decision),
            "played": match.record["moves"][move],
            "best": decision["best"],
            "good_moves": decision["good_moves"],
            "why": why_best(decision),
            "lines": {
                "task": gettext("There was a better move here than yours. Can you find it?"),
                "played": gettext("That is the move that you made. It cost %(cost)s.")
                % {"cost": cost},
                "other": gettext("Not that one. Have another go!"),
                "right": gettext("Well done!"),
                "nearly": gettext("Well done! That is nearly as good as the coach's move."),
                "show": gettext("Show me"),
            },
        },
    }
    return render(request, "reviews/moment.html", context)


def _states_of(so_far: list[Match], seat: int) -> list[Json]:
    """The seat's states in the round so far. The last shows the faces that it had seen."""
    states: list[Json] = [one.state(seat) | _NO_CLOCK for one in so_far]
    if so_far[-1].game.key == "fox":
        view: Json = states[-1]["view"]
        for place, face in faces_known(so_far, seat).items():
            view["hands"][place.seat][place.slot] = face
        view |= _NO_THROW
        states[-1]["options"]["memory_aid"] = True
    return states


def _outcomes_of(so_far: list[Match], seat: int, decision: Json) -> list[Json]:
    """The state after each move that may be right. Any suit will do, so every card has one."""
    plays = [one for one in so_far[-1].state(seat)["legal"] if "card" in one]
    outcomes = states_after(so_far, seat, plays or [decision["best"], *decision["good_moves"]])
    for state in outcomes:
        if state["game"] == "fox":
            state["view"] |= _NO_THROW
    return [state | _NO_CLOCK for state in outcomes]


def _next_url(request: HttpRequest, match: FinishedMatch, review: Review, move: int) -> str | None:
    """The review's next key moment, or with `practice` the visitor's next past mistake."""
    if "practice" in request.GET and (user := visitor_of(request)):
        found = mistakes_in(reviews_of(user, match.game))
        urls = [practice_url(one.review, one.decision) for one in found]
        here = practice_url(review, {"move": move})
        return next(iter(urls[urls.index(here) + 1 :]), None) if here in urls else None
    later = [one for one in key_moments(review.own("decisions")) if one["move"] > move]
    return moment_url(review, later[0]) if later else None


def practice_url(review: Review, decision: dict[str, Any]) -> str:
    return f"{moment_url(review, decision)}&practice=1"
