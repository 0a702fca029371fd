"""A WebSocket that costs the load generator little, since it shares the cores with the servers."""

import asyncio
from collections.abc import Callable, Mapping

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect


class Wire(WSListener):
    """A client's WebSocket. With a `lag`, each message takes that many seconds each way."""

    def __init__(self, hear: Callable[[bytes], None], lag: float = 0) -> None:
        self._hear, self._lag = hear, lag
        self._parts = b""
        self._closing = False
        self._loop = asyncio.get_running_loop()

    async def open(self, url: str, headers: Mapping[str, str] | None = None) -> None:
        await ws_connect(
            lambda: self, url, extra_headers=headers, websocket_handshake_timeout=60, proxy=None
        )

    def send(self, text: bytes) -> None:
        self._after_lag(self._send, text)

    async def close(self) -> None:
        self._closing = True
        self._transport.send_close()
        self._transport.disconnect()
        await self._transport.wait_disconnected()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type in (WSMsgType.TEXT, WSMsgType.CONTINUATION):
            self._parts += frame.get_payload_as_bytes()
            if frame.fin:
                text, self._parts = self._parts, b""
                self._after_lag(self._receive, text)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        if not self._closing:
            self._loop.call_soon(_fail)

    def _receive(self, text: bytes) -> None:
        if not self._closing:
            self._hear(text)

    def _send(self, text: bytes) -> None:
        if not self._closing:
            self._transport.send(WSMsgType.TEXT, text)

    def _after_lag(self, deliver: Callable[[bytes], None], text: bytes) -> None:
        if self._lag:
            self._loop.call_later(self._lag, deliver, text)
        else:
            self._loop.call_soon(deliver, text)


def _fail() -> None:
    raise ConnectionError("A socket was closed in the middle of the run.")
