"""What every WebSocket of the site does: the handshake, reading messages, refusals and limits."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from typing import Any, ClassVar
from urllib.parse import parse_qs

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import AsyncConsumer
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from msgspec import Struct
from prometheus_client import Gauge

from common.database import DATABASE_ERRORS
from common.links import is_foreign_origin
from common.live.loops import spawn
from common.rate_limits import address_key
from common.refusals import RateLimited, Refusal

logger = logging.getLogger(__name__)

_TOO_MANY, _TRY_AGAIN = 4429, 4503
# After 5 s of handshake daphne can answer HTTP 403, which a program takes for a final no.
_LATEST_ACCEPT_SECONDS = 4
_WINDOW_SECONDS = 10
_NONSENSE_ANSWERED = 100  # in a window
_FLOOD = 5000  # messages that play nothing, in a window or waiting at once
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)

_SOCKETS = Gauge("ravspel_sockets", "Open sockets on this server.", ["kind"])
# By kind, and by user or by a stranger's address.
_open_sockets: Counter[tuple[str, int | str]] = Counter()


class Pong(Struct, frozen=True, tag="pong"):
    n: Any = None


class Probe(Struct, frozen=True, tag="probe"):
    pass


class _WithId(Struct):
    id: str


def encode(message: dict[str, Any]) -> str:
    return msgspec.json.encode(message).decode()


class _Window:
    """Counts what happens in ten seconds."""

    def __init__(self) -> None:
        self._start, self._count = 0.0, 0

    def add(self) -> int:
        if (now := time.monotonic()) - self._start > _WINDOW_SECONDS:
            self._start, self._count = now, 0
        self._count += 1
        return self._count


class BaseConsumer(AsyncConsumer):
    """A JSON socket. A subclass has a `kind` and a `decoder`, and writes `connect` and `receive`.

    It has no channel of its own, since a hub listens on the channel layer for all its sockets.
    """

    kind: ClassVar[str]
    decoder: ClassVar[msgspec.json.Decoder[Any]]

    def __init__(self) -> None:
        self.user_id: int | None = None
        # What `connect` enters here is left when the socket ends, also by an exception.
        self.exits = AsyncExitStack()
        self._accepted = self._closed = False
        self._nonsense, self._wasted = _Window(), _Window()
        self._tasks: set[asyncio.Task[None]] = set()

    async def connect(self) -> None:
        """Authenticate, join a hub and accept. A refusal is sent, and closes the socket."""
        raise NotImplementedError

    async def receive(self, message: Any) -> None:
        """Handle a message that `decoder` has read."""
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Serve one connection, as an ASGI application.

        Channels' own loop would make a task, and visit its one database thread, for each message.
        """
        self.scope, self._send = scope, send
        self.headers = {key.decode("latin1"): one.decode("latin1") for key, one in scope["headers"]}
        self.cookies: dict[str, str] = scope["cookies"]
        self.query = {k: v[0] for k, v in parse_qs(scope["query_string"].decode("latin1")).items()}
        self.language = _language_of(self.headers, self.cookies)
        async with self.exits:
            self.exits.enter_context(_SOCKETS.labels(self.kind).track_inprogress())
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] == "websocket.connect":
                    await self._handshake()
                elif not self._closed:
                    await self._read(event.get("bytes") or (event.get("text") or "").encode())

    async def _handshake(self) -> None:
        if is_foreign_origin(self.headers):
            self._closed = True
            await self._send({"type": "websocket.close"})  # before the accept, this is HTTP 403
            return
        loop = asyncio.get_running_loop()
        accepting = loop.call_later(_LATEST_ACCEPT_SECONDS, lambda: spawn(self.accept()))
        try:
            await self.connect()
        except Refusal as refusal:
            await self.close_with(refusal)
        except DATABASE_ERRORS:
            await self.close_for_now()
        finally:
            accepting.cancel()

    async def _read(self, data: bytes) -> None:
        if len(data) > settings.MAX_MESSAGE_BYTES:
            refusal = Refusal("too_large", gettext_noop("The message is too long."))
            detail = f"{len(data)} > {settings.MAX_MESSAGE_BYTES} bytes"
            await self._refuse_nonsense(data, refusal, detail)
            return
        try:
            message = self.decoder.decode(data)
        except _UNREADABLE as error:
            refusal = Refusal("bad_message", gettext_noop("The message makes no sense."))
            await self._refuse_nonsense(data, refusal, str(error))
            return
        if isinstance(message, Probe):
            await self.send_text(encode({"type": "alive"}))
        await self.receive(message)

    async def _refuse_nonsense(self, data: bytes, refusal: Refusal, detail: str) -> None:
        if self._nonsense.add() <= _NONSENSE_ANSWERED:
            await self.refuse(_id_in(data), refusal, detail)
        await self.count_wasted()

    # Sending

    async def accept(self) -> None:
        if not self._accepted:
            self._accepted = True
            await self._send({"type": "websocket.accept"})

    async def send_text(self, text: str) -> None:
        """Send a message. It never raises, and never waits for the peer."""
        try:  # noqa: SIM105 (`suppress` would cost as much as the rest)
            await self._send({"type": "websocket.send", "text": text})
        except Disconnected:
            pass

    async def refuse(
        self, client_id: str | None, refusal: Refusal, detail: str = "", kind: str = "refused"
    ) -> None:
        """Send a refusal, in the socket's language. `detail` is a parser's word, in English."""
        with translation.override(self.language):
            message = gettext(refusal.message) + (f" ({detail[:200]})" if detail else "")
        refused = {"type": kind, "id": client_id, "code": refusal.code, "message": message}
        await self.send_text(encode(refused))

    async def close(self, code: int) -> None:
        """Close with a code. It accepts first, since a browser cannot read a failed handshake."""
        await self.accept()
        if not self._closed:
            self._closed = True
            await self._send({"type": "websocket.close", "code": code})

    async def close_with(self, refusal: Refusal) -> None:
        """Send the refusal, and close with 4000 plus its HTTP status."""
        await self.accept()
        await self.refuse(None, refusal)
        await self.close(4000 + refusal.status)

    async def say_unavailable(self) -> None:
        """Say that the site is unwell. It is no refusal: a move may have been stored."""
        await self.accept()
        message = gettext_noop("The site cannot save anything just now. Try again in a moment.")
        await self.refuse(None, Refusal("try_again", message), kind="unavailable")

    async def close_for_now(self) -> None:
        """Say that the site is unwell, and close so that the client connects again."""
        await self.say_unavailable()
        await self.close(_TRY_AGAIN)

    # Limits

    def count_socket(self) -> None:
        """Count the socket against its user's or address's limit. Each kind is counted apart."""
        key = self.kind, self.user_id or address_key((self.scope.get("client") or [""])[0])
        limit = (
            settings.MAX_SOCKETS_PER_ACCOUNT if self.user_id else settings.MAX_SOCKETS_PER_ADDRESS
        )
        if _open_sockets[key] >= limit:
            message = gettext_noop("You have too many tabs open. Close one of them.")
            raise RateLimited("too_many_sockets", message)
        _open_sockets[key] += 1
        self.exits.callback(_uncount, key)

    async def count_wasted(self) -> None:
        """Count a message that played nothing, and close the socket after too many."""
        if self._wasted.add() > _FLOOD:
            await self.close(_TOO_MANY)

    async def start_task(self, work: Coroutine[None, None, None]) -> None:
        """Run work that must neither hold up the next message nor end with the socket."""
        task = asyncio.create_task(self._closing_on_error(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if len(self._tasks) > _FLOOD:
            await self.close(_TOO_MANY)

    async def _closing_on_error(self, work: Coroutine[None, None, None]) -> None:
        try:
            await work
        except Exception as error:
            # It may or may not be stored. The client sends it again, and its id decides.
            known = isinstance(error, DATABASE_ERRORS)
            logger.error("Closed a socket after %s", type(error).__name__, exc_info=not known)
            await self.close_for_now()


def count_open_sockets() -> int:
    return _open_sockets.total()


def _uncount(key: tuple[str, int | str]) -> None:
    _open_sockets[key] -= 1
    if not _open_sockets[key]:
        del _open_sockets[key]


def _id_in(data: bytes) -> str | None:
    """The `id` of a message that could not be read as a whole, if it has one."""
    try:
        found = msgspec.json.decode(data, type=_WithId).id
    except _UNREADABLE:
        return None
    return found if len(found) <= settings.MAX_MESSAGE_BYTES else None


def _language_of(headers: dict[str, str], cookies: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)
