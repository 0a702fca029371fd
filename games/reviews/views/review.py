"""The page of a seat's review, and its marks in the replay."""

from bisect import bisect_right
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.names import translated_name
from accounts.visits import visitor_of
from common.pages import fresh_page
from common.rate_limits import caller_key
from common.signals import collect
from frontend.charts import LineChart
from games.coach.reviewing import key_moments
from games.engine import GAMES
from games.engine.game import Json
from games.matches.models import FinishedMatch, Player
from games.matches.queries import find_visible_match
from games.reviews.models import Review
from games.reviews.reviewing import ask_for_review, finished_review
from games.reviews.views.wording import VERDICT_NAMES, amount, kind_name, why_best
from games.tables.signals import page_context_requested

Context = dict[str, Any]
_MOST_LISTED = 5


@fresh_page
def review_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_visible_match(match_id, visitor_of(request), with_record=True)
    players = list(match.players.select_related("user"))
    player = asked_player(request, players)
    review = ask_for_review(match, player.seat, caller_key(request))
    context = {
        "match": match,
        "game": GAMES[match.game],
        "players": players,
        "player": player,
        "is_own": player.user_id is not None and player.user_id == request.user.pk,
        "review": review,
    }
    for more in collect(page_context_requested, table=match.table):
        context |= more
    if review.result is not None:
        context |= _Findings(match, review, players).describe()
    return render(request, "reviews/review.html", context)


def asked_player(request: HttpRequest, players: list[Player]) -> Player:
    """The seat that the address names, or else the visitor's own, or else the first."""
    named = [one for one in players if str(one.seat) == request.GET.get("seat")]
    own = [one for one in players if one.user_id and one.user_id == request.user.pk]
    return (named or own or players)[0]


def moment_url(review: Review, decision: Json) -> str:
    return (
        f"{reverse('review-moment', args=[review.match_id, decision['move']])}?seat={review.seat}"
    )


def replay_marks(match: FinishedMatch, seat: int, **_: Any) -> list[Json] | None:
    """The seat's mistakes, each at the position after it, if the seat has been reviewed."""
    if (review := finished_review(match, seat)) is None:
        return None
    unit = review.result["unit"]
    return [
        {
            "seq": one["move"] + 1,
            "text": f"{VERDICT_NAMES[one['verdict']]}, {amount(one['loss'], unit)}.",
            "url": moment_url(review, one),
        }
        for one in review.mistakes
    ]


class _Findings:
    def __init__(self, match: FinishedMatch, review: Review, players: list[Player]) -> None:
        self._review, self._unit, self._moves = review, review.result["unit"], match.record["moves"]
        self._names = [translated_name(player.name) for player in players]
        self._deals = [index for index, move in enumerate(self._moves) if move["type"] == "deal"]

    def describe(self) -> Context:
        review, result = self._review, self._review.result
        decisions, best = review.own("decisions"), result["best_move"]
        cost, luck = sum(one["loss"] for one in review.mistakes), result["luck"]
        moments = [self._moment(one) for one in key_moments(decisions)]
        context = {
            "choices": len(decisions),
            "good": len(decisions) - len(review.mistakes),
            "luck": {
                "amount": amount(luck, self._unit),
                "is_good": luck > 0,
                "is_none": abs(luck) < 0.5,
            },
            "cost": amount(cost, self._unit) if cost else None,
            "was_away": bool(result["decisions"]) and not decisions,
            "moments": moments,
            "has_rounds": len(self._deals) > 1,
            **self._chart(moments),
            **self._memory(),
        }
        if best and best["move"] not in review.not_own:
            gain = amount(best["gain"], self._unit)
            context["best"] = self._at(best) | {"gain": gain, "why": why_best(best)}
        return context

    def _at(self, finding: Json) -> Context:
        return {"move": finding["move"], "round": bisect_right(self._deals, finding["move"])}

    def _moment(self, decision: Json) -> Context:
        return self._at(decision) | {
            "card": self._moves[decision["move"]].get("card"),
            "verdict": VERDICT_NAMES[decision["verdict"]],
            "kind": kind_name(decision["kind"]),
            "cost": amount(decision["loss"], self._unit),
        }

    def _chart(self, moments: list[Context]) -> Context:
        chances, last = self._review.result["chances"], len(self._moves)
        if len(chances) < 2:
            return {}

        def across(seq: int) -> str:
            return f"{100 * (seq - 1) / (last - 1):.1f}"

        points = " ".join(f"{across(seq)},{100 - 100 * chance:.1f}" for seq, chance in chances)
        marks = [across(one["move"] + 1) for one in moments]
        return {"chart": LineChart(points, [100, 50, 0]), "marks": marks}

    def _memory(self) -> Context:
        review = self._review
        throws, calls = (
            review.own("throws"),
            [d for d in review.own("decisions") if "call_chance" in d],
        )
        return {
            "slips": [self._sighting(one) for one in review.own("slips")][:_MOST_LISTED],
            "throws": len(throws),
            "throws_made": sum(one["made"] for one in throws),
            "unmade": [self._sighting(one) for one in throws if not one["made"]][:_MOST_LISTED],
            "calls": [self._at(one) | {"chance": round(100 * one["call_chance"])} for one in calls],
        }

    def _sighting(self, finding: Json) -> Context:
        """A card that the seat had seen: how long before, and with whom it lay then and now."""
        then, now = finding["seen_in"], [finding["owner"], finding["slot"]]
        return (
            finding
            | self._at(finding)
            | {
                "ago": finding["move"] - finding["seen_at"],
                "has_moved": then != now,
                "is_yours": now[0] == self._review.seat,
                "was_with": self._names[then[0]],
                "lay_with": self._names[now[0]],
            }
        )
