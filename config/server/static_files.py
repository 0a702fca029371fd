"""Serving the static files from memory, compressed, and without Django's work for a request.

A table loads some sixty modules. They import each other by relative addresses, so one version at
the head of the path lets a browser keep them all, where hashed names would need an import map.
"""

import asyncio
import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders

from config.server.middleware import Application, Message, Receive, Send

_ADDRESS = re.compile(r"/static/(?:v[0-9a-f]+/)?(.+)")
# The system's own list of types may be missing, or wrong.
_TEXTS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _File(NamedTuple):
    body: bytes
    zipped: bytes
    content_type: str
    tag: str


def serve_static(pages: Application) -> Application:
    """Whatever is no static file goes on to the pages."""
    loaded: dict[Path, _File] = {}

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        address = _ADDRESS.fullmatch(scope["path"])
        if settings.DEBUG:
            _paths.cache_clear()
        path = _paths().get(address[1]) if address and scope["method"] in ("GET", "HEAD") else None
        if path is None:
            await pages(scope, receive, send)
            return
        if path not in loaded or settings.DEBUG:
            loaded[path] = await asyncio.to_thread(_load, path)
        # During an upgrade another server's page may ask, and must not keep what it gets.
        current = scope["path"].startswith(settings.STATIC_URL) and not settings.DEBUG
        await _answer(
            scope, send, loaded[path], current and path.is_relative_to(settings.OWN_STATIC)
        )

    return serve


async def _answer(scope: Message, send: Send, file: _File, for_good: bool) -> None:
    asked = dict(scope["headers"])
    headers = {
        "cache-control": "max-age=31536000, immutable" if for_good else "no-cache",
        "content-type": file.content_type,
        "etag": file.tag,
        "vary": "Accept-Encoding",
        "x-content-type-options": "nosniff",
    }
    status, body = 200, file.body
    if re.search(rb"\bgzip\b(?!;\s*q=0(\.0*)?\s*(,|$))", asked.get(b"accept-encoding", b"")):
        body, headers["content-encoding"] = file.zipped, "gzip"
    headers["content-length"] = str(len(body))
    if file.tag.encode() in asked.get(b"if-none-match", b""):
        status = 304
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    has_body = status == 200 and scope["method"] == "GET"
    await send({"type": "http.response.body", "body": body if has_body else b""})


@cache
def _paths() -> dict[str, Path]:
    """Only a name that is listed here is ever opened."""
    found = (pair for finder in finders.get_finders() for pair in finder.list([]))
    return {name: Path(storage.path(name)).resolve() for name, storage in reversed(list(found))}


def _load(path: Path) -> _File:
    body, text = path.read_bytes(), _TEXTS.get(path.suffix)
    other = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
    tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
    return _File(body, gzip.compress(body), f"{text}; charset=utf-8" if text else other, tag)
