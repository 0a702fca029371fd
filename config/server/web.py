"""Running daphne, with two limits on what a client can make it hold in memory or on disk.

daphne reads a whole request before the application hears of it, and keeps all that a socket has
not read. It has no setting or documented hook for either, so the classes here extend its own. That
is why pyproject.toml pins daphne, autobahn and Twisted to their minor versions.
"""

import asyncio
import signal
import socket
from collections.abc import Callable
from typing import Any

# This installs the reactor, so it comes before anything else that uses Twisted.
from daphne.server import Server

# isort: split
from channels.routing import get_default_application
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor

UNREAD_BYTES = 1024 * 1024


class _LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a peer that does not read. As Twisted's producer, it hears when the buffer is full."""

    _unread: int | None = None  # the bytes written since the buffer filled

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        self.resumeProducing()

    def pauseProducing(self) -> None:  # noqa: N802
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:  # noqa: N802
        self._unread = None
        # At first this replaces the HTTP channel. Later it lets a close that was waiting go on.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def stopProducing(self) -> None:  # noqa: N802
        pass

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        super().sendData(data, *args, **kwargs)
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > UNREAD_BYTES:
                self.transport.abortConnection()


class _LimitedRequest(WebRequest):  # type: ignore[misc]
    """Keeps only as much of a body as the application needs to see that it is too long."""

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.content.tell() <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)


class _LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _LimitedRequest
        return protocol


def serve(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve on a bound socket until SIGINT or SIGTERM. `on_ready` is called on the event loop."""

    def listen() -> None:
        server.ws_factory.protocol = _LimitedSocket
        listener.setblocking(False)
        # daphne's own endpoint for a bound socket knows only IPv4.
        reactor.adoptStreamPort(listener.fileno(), listener.family, _LimitedFactory(server))
        listener.close()
        loop = asyncio.get_event_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            # Nothing is waited for: what was accepted is stored, and clients send the rest again.
            loop.add_signal_handler(stop, reactor.crash)  # type: ignore[misc]
        loop.call_soon(on_ready)

    # A message somewhat over the limit gets a refusal; one far over it ends the connection.
    cutoff = 64 * settings.MAX_MESSAGE_BYTES
    server = Server(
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
