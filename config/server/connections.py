"""daphne's connections, with limits on the memory and time that a client can take.

daphne reads a whole request before the application hears of it, keeps all that a client has not
read, and leaves a closed socket to the collector. It has no setting or documented hook for these,
so the classes here extend its own. That is why pyproject.toml pins daphne, autobahn and Twisted to
their minor versions.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

# This installs the reactor, so it comes before anything else that uses Twisted.
from daphne.server import Server

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from config.server.timeouts import IDLE_SECONDS, STALLED_SECONDS

UNREAD_BYTES = 1024 * 1024
# Of a streamed answer. The system would otherwise take megabytes that the client has not asked for.
_UNSENT_BYTES = 128 * 1024
_CHECK_SECONDS, _CHECKED_AT_ONCE = 2, 100


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a peer that does not read. As Twisted's producer, it hears when the buffer is full."""

    _unread: int | None = None  # the bytes written since the buffer filled

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        self.resumeProducing()

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        super().connectionLost(reason)
        # Its result is the socket, which would so be kept until a full collection of garbage.
        self.is_closed.addCallback(lambda _: None)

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


class _BackPressure:
    """Twisted's producer for a streamed answer: `has_room` is set while more may be written."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.has_room.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        self.has_room.set()

    def stopProducing(self) -> None:  # noqa: N802
        self.has_room.set()


class _LimitedRequest(WebRequest):  # type: ignore[misc]
    """Keeps little of a body that is too long, and of a streamed answer that is not read."""

    _pressure: _BackPressure | None = None

    def process(self) -> None:
        super().process()
        if self.transport is None and self.channel:
            # A socket has taken over. The request and its channel would keep each other.
            self.channel.requests.clear()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        # The application needs only enough to see that it is too long.
        if self.content.tell() <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)

    async def wait_for_reader(self) -> None:
        """Return when the client has read what is written so far, or has been dropped."""
        # An answer of known length is whole already, and waiting would only hold on to its thread.
        if self.channel is None or self.responseHeaders.hasHeader(b"content-length"):
            return
        if self._pressure is None:
            self._pressure = _BackPressure()
            self.registerProducer(self._pressure, True)
            with suppress(OSError, AttributeError):
                option = (socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT)
                self.transport.getHandle().setsockopt(*option, _UNSENT_BYTES)
        try:
            async with asyncio.timeout(STALLED_SECONDS):
                await self._pressure.has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def finish(self) -> None:
        if self._pressure:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: Exception) -> None:
        """Cut off an answer that fails midway, so that the client does not take it for whole.

        daphne would raise on beginning a second answer, and never clean up after a request again.
        """
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)


class LimitedServer(Server):  # type: ignore[misc]
    def timeout_checker(self) -> None:
        """Ping the quiet sockets a few at a time. Thousands at once would hold up every move."""
        loop, protocols = asyncio.get_event_loop(), list(self.connections)
        for start in range(0, len(protocols), _CHECKED_AT_ONCE):
            delay = _CHECK_SECONDS * start / len(protocols)
            loop.call_later(delay, self._check, protocols[start : start + _CHECKED_AT_ONCE])
        loop.call_later(_CHECK_SECONDS, self.timeout_checker)

    def _check(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in self.connections:
                protocol.check_timeouts()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _LimitedRequest
        protocol.timeOut = IDLE_SECONDS
        return protocol

    def log(self, request: Any) -> None:
        """Write no line for a request. daphne would throw it away."""
