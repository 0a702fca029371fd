"""Serving Django's pages and routes to daphne, each request in one visit to a pooled thread.

Django's own ASGI handler starts a thread and a database connection for each request, and visits it
some thirty times. The stock WSGI bridges keep a thread for as long as a slow client reads.
"""

import asyncio
import io
import json
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.utils import translation

from common.live.loops import wake_loops
from common.live.rush import queued
from config.server.middleware import Application, Message, Receive, Send
from frontend.errors import unavailable

# Threads that work at once only take the GIL from each other and from the event loop. So few
# requests begin together, and one that is slow, as when it waits, makes room for the next.
_AT_ONCE, _SLOW_SECONDS = 3, 0.2
_threads = ThreadPoolExecutor(16, "page")
# A store that hangs can hold all of those, and a proxy must still hear that this server lives.
_health_threads = ThreadPoolExecutor(4, "health")
_LONGEST_WAIT_SECONDS = 15  # for a thread

_Headers = list[tuple[bytes, bytes]]


def serve_pages(django: WSGIHandler) -> Application:
    turns = asyncio.Semaphore(_AT_ONCE)

    def respond(environ: dict[str, Any], asked_at: float) -> tuple[Any, _Headers]:
        if time.monotonic() - asked_at > _LONGEST_WAIT_SECONDS:
            return _turn_away(WSGIRequest(environ))
        headers: _Headers = []

        def start_response(status: str, pairs: list[tuple[str, str]], error: Any = None) -> Any:
            headers.extend(_encode(pairs))

        response = django(environ, start_response)
        # This gives the thread's connection back. A stream is asynchronous, and takes its own.
        response.close()
        return response, headers

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        if (body := await _read_body(receive, send)) is None:
            return
        loop = asyncio.get_running_loop()
        job = partial(respond, _environ(scope, body), time.monotonic())
        if scope["path"] == "/healthz":
            answer = loop.run_in_executor(_health_threads, job)
        else:
            with queued():
                async with turns:
                    answer = loop.run_in_executor(_threads, job)
                    await asyncio.wait([answer], timeout=_SLOW_SECONDS)
        response, headers = await answer
        if scope["method"] not in ("GET", "HEAD"):
            wake_loops()  # it may have stored a due time
        await _start(send, response.status_code, headers)
        if response.streaming:
            await _stream(response, receive, send)
        else:
            await send({"type": "http.response.body", "body": response.content})

    return serve


def _turn_away(request: WSGIRequest) -> tuple[Any, _Headers]:
    with translation.override(translation.get_language_from_request(request)):
        response = unavailable(request)
    return response, _encode(response.items())


def _encode(headers: Iterable[tuple[str, str]]) -> _Headers:
    return [(name.encode(), text.strip().encode("latin1")) for name, text in headers]


async def _read_body(receive: Receive, send: Send) -> bytes | None:
    """The request's body, or None if the client has gone or has been told that it is too long."""
    body, limit = bytearray(), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            text = f"A request's body can be at most {limit} bytes."
            refusal = json.dumps({"code": "too_large", "message": text}).encode()
            await _start(send, 413, [(b"content-type", b"application/json")])
            await send({"type": "http.response.body", "body": refusal})
            break
        if not message.get("more_body"):
            return bytes(body)
    return None


def _environ(scope: Message, body: bytes) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        # With an underscore, one header could pass for another.
        if b"_" not in name:
            key, text = name.decode("latin1").upper().replace("-", "_"), value.decode("latin1")
            key = key if key == "CONTENT_TYPE" else f"HTTP_{key}"
            joint = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = environ[key] + joint + text if key in environ else text
    host, port = scope.get("server") or ("unknown", 0)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin1"),
        "QUERY_STRING": scope["query_string"].decode("latin1"),
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


async def _start(send: Send, status: int, headers: _Headers) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _stream(response: Any, receive: Receive, send: Send) -> None:
    gone = asyncio.ensure_future(receive())
    try:
        async with aclosing(aiter(response)) as parts:
            async for part in parts:
                await send({"type": "http.response.body", "body": part, "more_body": True})
                if gone.done():
                    return
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()
