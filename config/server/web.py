"""Running daphne on a socket that is already bound."""

import asyncio
import signal
import socket
import time
from collections.abc import Callable

# This installs the reactor, so it comes before anything else that uses Twisted.
from config.server.connections import LimitedFactory, LimitedServer, LimitedSocket

# isort: split
from channels.routing import get_default_application
from django.conf import settings
from twisted.internet import reactor

from config.server.open_files import raise_open_files_limit


def serve(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve on a bound socket until SIGINT or SIGTERM. `on_ready` is called on the event loop."""

    def listen() -> None:
        server.ws_factory.protocol = LimitedSocket
        listener.setblocking(False)
        # daphne's own endpoint for a bound socket knows only IPv4.
        reactor.adoptStreamPort(listener.fileno(), listener.family, LimitedFactory(server))
        listener.close()
        loop = asyncio.get_event_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            # Nothing is waited for: what was accepted is stored, and clients send the rest again.
            loop.add_signal_handler(stop, reactor.crash)  # type: ignore[misc]
        loop.call_soon(on_ready)

    # A message somewhat over the limit gets a refusal; one far over it ends the connection.
    cutoff = 64 * settings.MAX_MESSAGE_BYTES
    raise_open_files_limit()
    # Twisted's timers go by the wall clock, and would stand still for an hour if that stepped back.
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
    server = LimitedServer(
        get_default_application(),
        endpoints=["adopted in listen"],
        signal_handlers=False,
        websocket_handshake_timeout=20,
        websocket_max_message_size=cutoff,
        websocket_max_frame_size=cutoff,
        ready_callable=listen,
        server_name="ravspel",
    )
    server.endpoints.clear()
    server.run()
