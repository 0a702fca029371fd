"""The site as an ASGI application."""

import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application
from prometheus_client import Gauge

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_pages = get_asgi_application()

# These need the apps that the line above has loaded.
from channels.sessions import CookieMiddleware  # noqa: E402

import config.celery  # noqa: E402, F401
from config.server.middleware import (  # noqa: E402
    as_forwarded,
    limit_body,
)
from config.server.static_files import serve_static  # noqa: E402
from games.lobby.live.consumer import LOBBY_PATH, LobbyConsumer  # noqa: E402
from games.tables.live.consumer import TableConsumer  # noqa: E402
from games.tables.live.hub import hub  # noqa: E402

_http: Any = serve_static(limit_body(_pages, settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
_consumers: dict[str, Any] = {
    "table": CookieMiddleware(TableConsumer.as_asgi()),
    "lobby": CookieMiddleware(LobbyConsumer.as_asgi()),
}
_SOCKETS = Gauge("ravspel_sockets", "Open sockets on this server.", ["kind"])


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # daphne has no lifespan events: under its own command, the first request starts the sweep.
    hub.start()
    if settings.PROXIES:
        scope = as_forwarded(scope, settings.PROXIES)
    if scope["type"] == "http":
        await _http(scope, receive, send)
        return
    kind = "lobby" if scope["path"] == LOBBY_PATH else "table"
    with _SOCKETS.labels(kind).track_inprogress():
        await _consumers[kind](scope, receive, send)
