from django.urls import include, path, re_path

from config.api_errors import unknown_route
from config.api_schema import api_docs, example_bot, schema
from config.monitoring.health import healthz
from frontend.script_catalog import catalog

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/tables/", include("games.tables.api.routes")),
    path("api/v1/", include("games.matches.api.routes")),
    path("api/v1/tournaments/", include("tournaments.api.routes")),
    path("api/v1/clubs/", include("clubs.api.routes")),
    path("api/v1/", include("games.lobby.api.routes")),
    path("api/v1/", include("games.ratings.api.routes")),
    path("api/v1/", include("games.challenges.api.routes")),
    path("api/v1/push/", include("accounts.notifications.api")),
    path("api/v1/schema/", schema, name="api-schema"),
    path("api/", api_docs, name="api-docs"),
    re_path(r"^api/", unknown_route),
    path("examples/bot.py", example_bot, name="example-bot"),
    path("catalog.js", catalog, name="javascript-catalog"),
    path("", include("accounts.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.lessons.urls")),
    path("", include("games.challenges.urls")),
    path("", include("clubs.urls")),
    path("tournaments/", include("tournaments.urls")),
    path("", include("frontend.urls")),
]

handler400 = "frontend.errors.bad_request"
handler403 = "frontend.errors.forbidden"
handler404 = "frontend.errors.not_found"
handler500 = "frontend.errors.server_error"
