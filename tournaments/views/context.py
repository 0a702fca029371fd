"""A tournament's whole pages: the live part, and what stands round it."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.translation import gettext

from accounts.names import translated_name
from accounts.visits import visitor_of
from common.links import is_loopback, public_url, qr_data_url
from frontend.catalogue import changed_options
from games.tables.views.forms import pace_name
from tournaments.models import Heat, Tournament
from tournaments.running.listing import other_dates
from tournaments.running.scoreboard import Scoreboard
from tournaments.views.estimate import USUAL_FIELD, estimate_minutes
from tournaments.views.live.cache import current_overview
from tournaments.views.live.overview import Context
from tournaments.views.live.rendering import render_live_part
from tournaments.views.live.screens import Kind, Screen
from tournaments.views.live.version import has_other_terms
from tournaments.views.live.viewers import read_viewers
from tournaments.views.previews import tournament_preview

# A QR code takes longer to draw than the rest of the page.
_qr_of = lru_cache(64)(qr_data_url)


def render_page(
    request: HttpRequest, tournament: Tournament, kind: Kind, **more: Any
) -> HttpResponse:
    """Render a page, which then gets its live part by the socket.

    A page from an earlier release polls instead. It gets the live part, or 204 if it has seen it.
    """
    overview, user = current_overview(tournament.id), visitor_of(request)
    is_poll, seen = "HX-Request" in request.headers, request.GET.get("seen", "")
    if is_poll and seen == overview.version:
        return HttpResponse(status=204)
    [viewer] = read_viewers(overview, [user.pk if user else None]).values()
    live = render_live_part(
        overview,
        viewer,
        Screen.read(kind, request.GET),
        csrf_token=get_token(request),
        poll_url=request.path if is_poll else "",
    )
    if is_poll:
        is_outdated = has_other_terms(tournament, seen)
        return HttpResponse(live, headers={"HX-Refresh": "true"} if is_outdated else {})
    context = overview.context | vars(viewer) | _page_context(request, tournament) | more
    return render(request, f"tournaments/{kind}/page.html", context | {"live": live})


def shown_name(board: Scoreboard, player: int | None) -> str:
    return translated_name(board.name_of(player))


def names_at(board: Scoreboard, heat: Heat) -> list[str]:
    return [shown_name(board, player) for player in heat.lineup]


def estimated(tournament: Tournament) -> Context:
    players = tournament.max_players or USUAL_FIELD
    hours, minutes = divmod(estimate_minutes(tournament, players), 60)
    return {
        "hours": hours,
        "minutes": minutes,
        "players": players,
        "knockout": tournament.is_knockout,
    }


def _page_context(request: HttpRequest, tournament: Tournament) -> Context:
    link = public_url(request, tournament.get_absolute_url())
    pace, options = (
        pace_name(tournament.pace),
        changed_options(tournament.rules, tournament.options),
    )
    return {
        **estimated(tournament),
        "tournament": tournament,
        "break_minutes": tournament.break_seconds / 60,
        "link": link,
        "preview": tournament_preview(tournament),
        "other_dates": other_dates(tournament),
        "qr": _qr_of(link),
        "loopback": is_loopback(link),
        "terms": [
            gettext("With real cards") if tournament.real_cards else f"{gettext('Pace')}: {pace}",
            *options,
        ],
    }
