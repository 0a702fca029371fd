"""Serving the static files with ServeStatic, from a compressed copy in the data folder.

A table loads some sixty modules. They import each other by relative addresses, so one version at
the head of the path lets a browser keep them all, where hashed names would need an import map.
"""

import re
import shutil
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from config.server.middleware import Application, Message, Receive, Send

_ANY_VERSION = re.compile(r"^/static/v[0-9a-f]+/")
# Of the libraries' static files, those that the pages use.
_FROM_LIBRARIES = re.compile(r"django_htmx/.*|.*/swagger-ui(-bundle\.js|\.css)")
_PATH_SEND = "http.response.pathsend"  # an extension of ASGI
_VERSIONS_KEPT = 3  # an older server that shares the data folder may still be running


def serve_static(pages: Application) -> Application:
    """Wrap an application, which gets every request that is for no static file."""
    files = ServeStaticASGI(
        pages,
        autorefresh=settings.DEBUG,
        allow_all_origins=False,
        add_headers_function=_set_headers,
    )
    for folder in (_collected(), *([settings.OWN_STATIC] if settings.DEBUG else [])):
        files.add_files(folder, settings.STATIC_URL)
        files.add_files(folder, "/static/")

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(settings.STATIC_URL):
            # During an upgrade, another server's page may ask under another version.
            scope = {**scope, "path": _ANY_VERSION.sub("/static/", scope["path"])}
        if scope["path"].startswith("/static/") and not settings.DEBUG:
            # ServeStatic would start a thread to read each file. This way it only names the file.
            scope = {**scope, "extensions": {_PATH_SEND: {}}}
            send = partial(_send_from_memory, send)
        await files(scope, receive, send)

    return serve


async def _send_from_memory(send: Send, message: Message) -> None:
    if message["type"] == _PATH_SEND:
        message = {"type": "http.response.body", "body": _content_of(message["path"])}
    elif message["type"] == "http.response.start":
        # The ETag does this header's job, and over a table's files it adds up to 4 kB.
        headers = [pair for pair in message["headers"] if pair[0] != b"last-modified"]
        message = {**message, "headers": headers}
    await send(message)


@cache
def _content_of(path: str) -> bytes:
    return Path(path).read_bytes()


def _set_headers(headers: Headers, path: str, url: str) -> None:
    is_current = url.startswith(settings.STATIC_URL) and not settings.DEBUG
    headers["Cache-Control"] = "max-age=31536000, immutable" if is_current else "no-cache"
    headers["Content-Type"] = str(headers["Content-Type"]).replace('"', "")
    headers["X-Content-Type-Options"] = "nosniff"


def _collected() -> Path:
    """This version's folder of files, which is made at its first start."""
    root = settings.DATA_FOLDER / "static"
    folder = root / settings.STATIC_VERSION
    if not folder.exists():
        root.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root, prefix=".") as scratch:
            _collect(draft := Path(scratch) / "draft")
            with suppress(OSError):  # another server was first
                draft.rename(folder)
    folder.touch()
    for old in sorted(root.glob("v*"), key=lambda one: -one.stat().st_mtime)[_VERSIONS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)
    return folder


def _collect(folder: Path) -> None:
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for name, storage in (found for finder in finders.get_finders() for found in finder.list([])):
        source, copy = Path(storage.path(name)), folder / name
        if source.resolve().is_relative_to(settings.OWN_STATIC) or _FROM_LIBRARIES.fullmatch(name):
            copy.parent.mkdir(parents=True, exist_ok=True)
            compressor.compress(shutil.copyfile(source, copy))
