"""daphne's WebSocket, made to send at once and to hang up on a peer that does not read."""

import asyncio
import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

UNREAD_BYTES = 1024 * 1024
_WHOLE_TEXT = 0x81


class _Sender:
    """Sends what was written in one turn of the loop, with one system call for each socket.

    Twisted would first ask the loop to say when the socket has room, which costs two calls more.
    It nearly always has. If not, or if anything else is amiss, Twisted takes over.
    """

    def __init__(self) -> None:
        self._written: dict[Any, None] = {}

    def send_soon(self, transport: Any) -> None:
        if not self._written:
            asyncio.get_running_loop().call_soon(self._send)
        self._written[transport] = None

    def _send(self) -> None:
        written, self._written = self._written, {}
        for transport in written:
            if not transport.connected:
                continue
            if transport.disconnecting or transport.doWrite() or transport.dataBuffer:
                _leave_to_twisted(transport)


def _leave_to_twisted(transport: Any) -> None:
    # Twisted's own limit, `bufferSize`, is also what it allocates for every read.
    if len(transport.dataBuffer) - transport.offset + transport._tempDataLen > UNREAD_BYTES:
        transport.abortConnection()
    else:
        transport.reactor.addWriter(transport)


_sender = _Sender()


def take_over_sending(transport: Any) -> None:
    transport.startWriting = lambda: _sender.send_soon(transport)
    # The request that opened the socket, which Twisted would pause in place of hanging up.
    transport.unregisterProducer()


def text_frame(text: str) -> bytes:
    """A server's whole text message, as in RFC 6455, section 5.2."""
    payload = text.encode()
    if (length := len(payload)) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, length) + payload
    if length < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, length) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, length) + payload


class SocketProtocol(WebSocketProtocol):  # type: ignore[misc]
    def onConnect(self, request: Any) -> Any:  # noqa: N802
        self.transport.setTcpNoDelay(True)
        take_over_sending(self.transport)
        return super().onConnect(request)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        # The stock one formats a debug line for every frame, also when it is not logged.
        self._dataReceived(data)
