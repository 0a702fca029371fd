from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from accounts.visits import visitor_of
from common.pages import Page
from tournaments.actions import ACTIONS, ON_ENTRIES
from tournaments.organising import require_visible
from tournaments.views import calendar, desk, event, spreadsheet, terms


def _of_tournament(route: str, view: Page, given: Any = None, *, name: str) -> URLPattern:
    """A page of one tournament, which nobody gets who may not see that."""

    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: str, **more: Any) -> HttpResponse:
        require_visible(tournament_id, visitor_of(request))
        return view(request, tournament_id=tournament_id, **more)

    return path(f"<tournament_id>/{route}", guarded, given, name=name)


urlpatterns = [
    path("", calendar.calendar_page, name="tournaments"),
    path("calendar.ics", calendar.feed, name="tournament-feed"),
    path("new/<game_key>/", terms.new_tournament, name="new-tournament"),
    path("new/<game_key>/estimate/", terms.estimate_page, name="tournament-estimate"),
    path("series/<series>/", event.current_of_series, name="tournament-series"),
    _of_tournament("", event.event_page, name="tournament"),
    _of_tournament("projector/", event.projector, name="tournament-projector"),
    # It has its own guard, since a calendar sends no cookie.
    path("<tournament_id>/calendar.ics", calendar.series_feed, name="tournament-ics"),
    _of_tournament("results.csv", spreadsheet.results, name="tournament-csv"),
    _of_tournament("reminder/", event.reminder, name="tournament-reminder"),
    _of_tournament("desk/", desk.desk_page, name="tournament-desk"),
    _of_tournament("edit/", terms.edit_tournament, name="tournament-edit"),
    _of_tournament("edit/<game_key>/", terms.edit_tournament, name="tournament-edit"),
    _of_tournament("cancel/", desk.cancel, name="tournament-cancel"),
    _of_tournament("message/", desk.message, name="tournament-message"),
    _of_tournament("take-down/", desk.take_down_page, name="tournament-take-down"),
    _of_tournament("extend/", desk.extend, name="tournament-extend"),
    _of_tournament("correct/<table_id>/", desk.correct, name="tournament-correct"),
    *(
        _of_tournament(f"{name}/", event.act, {"action": name}, name=f"tournament-{name}")
        for name in ACTIONS
    ),
    *(
        _of_tournament(
            f"entries/<entry_id>/{name}/",
            desk.act_on_entry,
            {"action": name},
            name=f"entry-{name}",
        )
        for name in ON_ENTRIES
    ),
]
