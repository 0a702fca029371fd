"""daphne, with the site's limits."""

import socket
from collections.abc import Callable
from typing import Any

# This installs the reactor, so it comes before anything else that uses Twisted.
from daphne.server import Server, twisted_loop

# isort: split
from channels.routing import get_default_application
from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from twisted.internet import reactor

from config.server.loops import start_server_loops
from config.server.socket_protocol import SocketProtocol, text_frame

__all__ = ["WebServer", "twisted_loop"]


class _ShortRequest(WebRequest):  # type: ignore[misc]
    """Keeps only as much of a body as the application needs to see that it is too long."""

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.content.tell() <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)


class _ShortRequests(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _ShortRequest
        return protocol


class WebServer(Server):  # type: ignore[misc]
    """Serves on a socket that is already bound, so that a busy port is known before the start."""

    connections: dict[Any, dict[str, Any]]

    def __init__(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        # A message somewhat over the limit gets a refusal; one far over it ends the connection.
        cutoff = 64 * settings.MAX_MESSAGE_BYTES
        super().__init__(
            get_default_application(),
            endpoints=["adopted when ready"],
            websocket_handshake_timeout=20,
            websocket_max_message_size=cutoff,
            websocket_max_frame_size=cutoff,
            ready_callable=self._listen,
            server_name="ravspel",
        )
        self.endpoints: list[str] = []
        self._ending: set[Any] = set()
        self._listener = listener
        self._on_ready = on_ready

    def _listen(self) -> None:
        self.ws_factory.protocol = SocketProtocol
        self._listener.setblocking(False)
        reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, _ShortRequests(self)
        )
        self._listener.close()
        twisted_loop.call_soon(start_server_loops)
        twisted_loop.call_soon(self._on_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        queue = super().create_application(protocol, scope)
        application = self.connections[protocol]["application_instance"]
        application.add_done_callback(lambda _: self._ending.add(protocol))
        return queue

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # The stock way of a message to an open socket costs more than making a `state` does.
        if (text := message.get("text")) and protocol.state == SocketProtocol.STATE_OPEN:
            protocol.transport.write(text_frame(text))
        else:
            await super().handle_reply(protocol, message)

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._ending.add(protocol)

    def application_checker(self) -> None:
        """The stock one clears up after connections. Here it sees only those that are ending."""
        every = self.connections
        ending = {protocol for protocol in self._ending if protocol in every}
        self.connections = {protocol: every[protocol] for protocol in ending}
        try:
            super().application_checker()
        finally:
            # Answering a failed request can begin the next one on its connection.
            every.update(self.connections)
            self._ending, self.connections = set(self.connections), every
        for protocol in ending - self._ending:
            del every[protocol]

    def kill_all_applications(self) -> None:
        """Nothing waits: what was accepted is stored, and clients send the rest again."""
