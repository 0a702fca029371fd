"""daphne's WebSocket, made to send at once and to hang up on a peer that does not read."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

UNREAD_BYTES = 1024 * 1024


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


class SocketProtocol(WebSocketProtocol):  # type: ignore[misc]
    # The stock ones mean the same, but run as Python twice for every message.
    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def onConnect(self, request: Any) -> Any:  # noqa: N802
        self.transport.setTcpNoDelay(True)
        take_over_sending(self.transport)
        return super().onConnect(request)

    # The stock ones format a debug line for every frame, also when it is not logged.

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        self._dataReceived(data)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        self.transport.write(data)
