from django.urls import include, path, re_path
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from config.api_errors import unknown_route
from config.api_schema import api_docs, schema
from config.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/tables/", include("games.tables.api.routes")),
    path("api/v1/", include("games.matches.api")),
    path("api/v1/tournaments/", include("tournaments.api")),
    path("api/v1/", include("games.lobby.api")),
    path("api/v1/", include("games.ratings.api")),
    path("api/v1/schema/", schema, name="api-schema"),
    path("api/", api_docs, name="api-docs"),
    re_path(r"^api/", unknown_route),
    path(
        "catalog.js",
        gzip_page(conditional_page(JavaScriptCatalog.as_view(packages=["frontend"]))),
        name="javascript-catalog",
    ),
    path("", include("accounts.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.lobby.page_urls")),
    path("", include("games.moderation.page_urls")),
    path("", include("games.matches.page_urls")),
    path("", include("games.ratings.pages")),
    path("", include("games.lessons.pages")),
    path("tournaments/", include("tournaments.pages.urls")),
    path("", include("frontend.urls")),
]

handler400 = "frontend.errors.bad_request"
handler403 = "frontend.errors.forbidden"
handler404 = "frontend.errors.not_found"
handler500 = "frontend.errors.server_error"
