"""The site as an ASGI application."""

import os
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

# These need the apps that the line above has loaded.
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

import config.celery  # noqa: F401
from config.server.loops import start_server_loops
from config.server.middleware import as_forwarded, omit_body_for_head
from config.server.pages import serve_pages
from config.server.static_files import serve_static
from games.lobby.live.consumer import LobbyConsumer
from games.tables.live.consumer import TableConsumer

_lobby: Any = LobbyConsumer.as_asgi()
_table: Any = TableConsumer.as_asgi()
_sockets = [
    path("ws/lobby/", _lobby),
    path("ws/tables/<table_id>/", _table),
    # Any other address is told that there is no such table.
    re_path("", _table),
]
_router = ProtocolTypeRouter(
    {
        "http": omit_body_for_head(serve_static(serve_pages(_django))),
        "websocket": CookieMiddleware(URLRouter(_sockets)),
    }
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne has no lifespan events, so under its own command the first request starts the loops.
    start_server_loops()
    if settings.PROXIES:
        scope = as_forwarded(scope, settings.PROXIES)
    await _router(scope, receive, send)
