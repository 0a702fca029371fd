from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from games.moderation.views import (
    administration,
    decisions,
    own_messages,
    people,
    queue,
    reporting,
    site,
)


class _Key(IntConverter):
    """A number that every database can hold."""

    regex = "[0-9]{1,18}"


register_converter(_Key, "key")

_dashboard = [
    path("", site.overview, name="overview"),
    path("queue/", queue.queue, name="queue"),
    path("cases/<key:pk>/", queue.case, name="case"),
    path("people/<key:pk>/", people.person, name="person"),
    path("search/", people.search, name="search"),
    path("tables/<table_id>/", decisions.table, name="table"),
    path("lines/<key:pk>/hide/", decisions.hide, name="hide"),
    path("log/", decisions.log, name="log"),
    path("log/<key:pk>/undo/", decisions.undo, name="undo"),
    path("log/<key:pk>/shorten/", decisions.shorten, name="shorten"),
    path("signals/", site.signals, name="signals"),
    path("signals/<key:pk>/dismiss/", site.dismiss, name="dismiss"),
    path("switches/", site.switches, name="switches"),
    path("site/", administration.status, name="status"),
    path("site/accounts/", administration.accounts, name="accounts"),
    path("site/tables/", administration.tables, name="tables"),
    path("people/<key:pk>/reset-link/", administration.reset_link, name="reset-link"),
]

urlpatterns = [
    path("moderation/", include((_dashboard, "moderation"))),
    path("report/player/<path:name>/", reporting.player, name="report-player"),
    path("report/table/<table_id>/", reporting.match, name="report-match"),
    path("report/table/<table_id>/seat/<key:number>/", reporting.seat, name="report-seat"),
    path("report/table/<table_id>/line/<key:pk>/", reporting.line, name="report-line"),
    path("messages/", own_messages.own_messages, name="standing"),
    path("messages/appeal/<key:pk>/", own_messages.appeal, name="appeal"),
    path("messages/report/<key:pk>/", own_messages.comment, name="report-comment"),
]
