"""An HTTP client that costs the load generator little, since it shares the cores with the site."""

import asyncio
import gzip
from collections.abc import Mapping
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


class Connections:
    """One browser's kept connections to the site."""

    def __init__(self, host: str, port: int) -> None:
        self._host, self._port = host, port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._free = asyncio.Semaphore(_CONNECTIONS)

    async def request(
        self, method: str, path: str, headers: Mapping[str, str], body: bytes = b""
    ) -> Response:
        lines = [f"{method} {path} HTTP/1.1", f"Host: {self._host}:{self._port}"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        lines += [f"Content-Length: {len(body)}"] if method == "POST" else []
        async with self._free:
            reader, writer = await self._take()
            try:
                writer.write("\r\n".join([*lines, "", ""]).encode() + body)
                response = await _read_response(reader)
            except BaseException:
                writer.close()
                raise
            self._idle.append((reader, writer))
        return response

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _take(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            reader, writer = self._idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(self._host, self._port)


async def _read_response(reader: asyncio.StreamReader) -> Response:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin1").strip().split("\r\n")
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
