"""An HTTP client that costs the load generator little, since it shares the cores with the site."""

import asyncio
import gzip
from collections.abc import Callable, Mapping
from typing import NamedTuple

_CONNECTIONS = 6  # as a browser has to one host


class Response(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key == name), "")

    @property
    def text(self) -> str:
        is_packed = self.header("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class _ClosedUnansweredError(EOFError):
    """The connection ended before the first byte of an answer."""


class Connections:
    """One browser's kept connections to the site."""

    def __init__(self, host: str, port: int, on_resend: Callable[[], None]) -> None:
        self._host, self._port, self._on_resend = host, port, on_resend
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._free = asyncio.Semaphore(_CONNECTIONS)

    async def request(
        self, method: str, path: str, headers: Mapping[str, str], body: bytes = b""
    ) -> Response:
        lines = [f"{method} {path} HTTP/1.1", f"Host: {self._host}:{self._port}"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        lines += [f"Content-Length: {len(body)}"] if method == "POST" else []
        sent = "\r\n".join([*lines, "", ""]).encode() + body
        async with self._free:
            if kept := self._take_kept():
                try:
                    return await self._exchange(*kept, sent)
                except _ClosedUnansweredError:
                    # The site closes an idle connection, and a browser then asks again.
                    self._on_resend()
            reader, writer = await asyncio.open_connection(self._host, self._port)
            return await self._exchange(reader, writer, sent)

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _exchange(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, sent: bytes
    ) -> Response:
        try:
            writer.write(sent)
            response = await _read_response(reader)
        except BaseException:
            writer.close()
            raise
        self._idle.append((reader, writer))
        return response

    def _take_kept(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter] | None:
        while self._idle:
            reader, writer = self._idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return None


async def _read_response(reader: asyncio.StreamReader) -> Response:
    if not (start := await reader.read(1)):
        raise _ClosedUnansweredError
    text = (start + await reader.readuntil(b"\r\n\r\n")).decode("latin1")
    first, *lines = text.strip().split("\r\n")
    pairs = (line.partition(": ") for line in lines)
    head = Response(int(first.split()[1]), [(key.lower(), one) for key, _, one in pairs], b"")
    if head.status in (204, 304):
        return head
    if length := head.header("content-length"):
        return head._replace(body=await reader.readexactly(int(length)))
    body = b""
    while size := int(await reader.readline(), 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readline()
    return head._replace(body=body)
