from django.urls import path

from tournaments.actions import ACTIONS, ON_ENTRIES
from tournaments.views import calendar, desk, event, spreadsheet, terms

urlpatterns = [
    path("", calendar.calendar_page, name="tournaments"),
    path("calendar.ics", calendar.feed, name="tournament-feed"),
    path("new/<game_key>/", terms.new_tournament, name="new-tournament"),
    path("new/<game_key>/estimate/", terms.estimate_page, name="tournament-estimate"),
    path("series/<series>/", event.current_of_series, name="tournament-series"),
    path("<tournament_id>/", event.event_page, name="tournament"),
    path("<tournament_id>/projector/", event.projector, name="tournament-projector"),
    path("<tournament_id>/calendar.ics", calendar.series_feed, name="tournament-ics"),
    path("<tournament_id>/results.csv", spreadsheet.results, name="tournament-csv"),
    path("<tournament_id>/reminder/", event.reminder, name="tournament-reminder"),
    path("<tournament_id>/desk/", desk.desk_page, name="tournament-desk"),
    path("<tournament_id>/edit/", terms.edit_tournament, name="tournament-edit"),
    path("<tournament_id>/edit/<game_key>/", terms.edit_tournament, name="tournament-edit"),
    path("<tournament_id>/cancel/", desk.cancel, name="tournament-cancel"),
    path("<tournament_id>/message/", desk.message, name="tournament-message"),
    path("<tournament_id>/take-down/", desk.take_down_page, name="tournament-take-down"),
    path("<tournament_id>/extend/", desk.extend, name="tournament-extend"),
    path("<tournament_id>/correct/<table_id>/", desk.correct, name="tournament-correct"),
    *(
        path(f"<tournament_id>/{name}/", event.act, {"action": name}, name=f"tournament-{name}")
        for name in ACTIONS
    ),
    *(
        path(
            f"<tournament_id>/entries/<entry_id>/{name}/",
            desk.act_on_entry,
            {"action": name},
            name=f"entry-{name}",
        )
        for name in ON_ENTRIES
    ),
]
