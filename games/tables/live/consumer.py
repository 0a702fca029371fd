"""The socket at /ws/tables/{id}/: who is calling, and what they send."""

import asyncio
import logging
import re
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from itertools import chain, repeat
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import carries_token, is_foreign_origin, socket_user
from accounts.models import Bar
from accounts.sanctions import refusal_of
from accounts.sockets import SHUT_OUT, watch
from common.database import DATABASE_ERRORS, readers
from common.refusals import Refusal
from games.tables.chat.chat_socket import Listener
from games.tables.chat.hub import relay
from games.tables.chat.messages import BlockAuthor, Say
from games.tables.live import messages
from games.tables.live.audience import encode
from games.tables.live.holds import Holds, RoundTrips
from games.tables.live.hub import hub
from games.tables.live.room import Room
from games.tables.state.refusals import no_such_table, not_seated
from games.tables.store.presence import tap_score_sheet

logger = logging.getLogger(__name__)

_PATH = re.compile(r"/ws/tables/([^/]+)/")
_CLOSE_CODES = {"bad_query": 4400, "bad_token": 4401, "shut_out": SHUT_OUT, "no_such_table": 4404}
_TOO_MANY, _TRY_AGAIN = 4429, 4503

_WINDOW_SECONDS = 10
_NONSENSE_ANSWERED = 100
_FLOOD = 5000  # messages that play nothing, in a window or waiting at once
# Often at first, and then seldom: a ping and its answer cost a third as much as a move.
_PING_SECONDS = (0.2, 0.2, 0.6, 4, 5, 5, 10, 10, 10, 15, 30, 60)
_UNSEATED_SECONDS = 2


class _Window:
    """Counts what happens in ten seconds."""

    def __init__(self) -> None:
        self._start, self._count = 0.0, 0

    def add(self) -> int:
        if (now := time.monotonic()) - self._start > _WINDOW_SECONDS:
            self._start, self._count = now, 0
        self._count += 1
        return self._count


class TableConsumer(AsyncWebsocketConsumer):
    """The hub listens on the channel layer for all sockets, so a socket has no channel."""

    def __init__(self) -> None:
        super().__init__()
        self.user_id: int | None = None
        self.on_page = self.by_token = False
        self.since: int | None = None
        self.turnstile = asyncio.Lock()
        self._language = ""
        self._seated_in: tuple[Room, Holds] | None = None
        self._round_trips = RoundTrips()
        self._nonsense, self._wasted = _Window(), _Window()
        self._tasks: set[asyncio.Task[None]] = set()
        self._exits = AsyncExitStack()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The stock one makes a task and visits the shared database thread for every message."""
        self.scope = scope
        self.base_send = self._send = send
        # Unlike `disconnect`, this is left also by an exception.
        async with self._exits:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await self.connect()
                else:
                    await self.receive(message.get("text"), message.get("bytes"))

    async def connect(self) -> None:
        headers = {
            name.decode("latin1"): value.decode("latin1") for name, value in self.scope["headers"]
        }
        if is_foreign_origin(headers):
            await self.close()
            return
        cookies: dict[str, str] = self.scope["cookies"]
        self._language = _language_of(headers, cookies)
        try:
            await self._enter(headers, cookies)
        except Refusal as refusal:
            # A browser cannot read why a handshake failed.
            await self.open()
            await self._refuse(None, refusal)
            await self._hang_up(_CLOSE_CODES.get(refusal.code, _TOO_MANY))
        except DATABASE_ERRORS:
            await self._hang_up(_TRY_AGAIN)

    async def _enter(self, headers: dict[str, str], cookies: dict[str, str]) -> None:
        if (path := _PATH.fullmatch(self.scope["path"])) is None:
            raise no_such_table()
        query = parse_qs(self.scope["query_string"].decode("latin1"))
        since = query.get("since", [None])[0]
        if since is not None and not re.fullmatch("[0-9]{1,9}", since):
            raise Refusal("bad_query", gettext_noop("“since” must be the number of a move."))
        try:
            user = await readers.run(socket_user, headers, cookies)
        except AuthenticationFailed as failure:
            raise Refusal("bad_token", str(failure.detail)) from None
        self.user_id, self.on_page = user.pk if user else None, query.get("page") == ["1"]
        self.by_token = carries_token(headers.get("authorization", ""))
        self.since = None if since is None else int(since)
        visit = hub.visit(path[1], self, (self.scope.get("client") or [""])[0])
        self._seated_in = await self._exits.enter_async_context(visit)
        self._exits.enter_context(watch(user, headers, cookies, self._show_out))
        self._chat = Listener(path[1], self.user_id, self._language, self.tell)
        self._exits.enter_context(relay.serving(self._chat))
        if user:
            self._exits.callback(asyncio.create_task(self._ping(self._seated_in[0])).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._seated_in is None:
            return
        room, holds = self._seated_in
        try:
            message = messages.read_message(bytes_data or (text_data or "").encode())
        except messages.BadMessage as nonsense:
            if self._nonsense.add() <= _NONSENSE_ANSWERED:
                await self._refuse(nonsense.id, nonsense, nonsense.detail)
            await self._waste()
            return
        match message:
            case messages.MoveRequest():
                await self._begin(self._play(room, holds, message))
            case messages.Continue(seq):
                await self._begin(self._tap(room, seq))
            case Say() | BlockAuthor():
                await self._begin(self._chat.take(message))
                await self._waste()
            case messages.Pong(n):
                self._round_trips.pong(n)
                await self._waste()
            case messages.Probe():
                await self.tell(encode({"type": "alive"}))
                await self._waste()

    async def _begin(self, work: Coroutine[None, None, None]) -> None:
        """A held move must not hold up the socket's next message, nor die with the socket."""
        task = asyncio.create_task(self._guarded(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if len(self._tasks) > _FLOOD:
            await self._hang_up(_TOO_MANY)

    async def _guarded(self, work: Coroutine[None, None, None]) -> None:
        try:
            await work
        except Exception as error:
            # The move may or may not be stored. The client sends it again, and its id decides.
            known = isinstance(error, DATABASE_ERRORS)
            logger.error("Closed a socket after %s", type(error).__name__, exc_info=not known)
            await self._hang_up(_TRY_AGAIN)

    async def _play(self, room: Room, holds: Holds, offer: messages.MoveRequest) -> None:
        try:
            if self.user_id is not None and room.seat_of(self) is None:
                await room.look_again(self)
            if (seat := room.state.table.seat_of(self.user_id)) is None:
                raise not_seated()
            await holds.play(self, seat, offer, self._round_trips.lowest)
        except Refusal as refusal:
            await self._refuse(offer.id, refusal, str(refusal.__cause__ or "")[:200])
            await self._waste()

    async def _tap(self, room: Room, seq: int) -> None:
        state, seat = room.state, room.seat_of(self)
        unread = state.table.timing.wait == "deal" and seat not in state.table.timing.tapped
        if self.user_id and seat is not None and unread and seq == state.seq:
            async with self.turnstile:
                await readers.run(tap_score_sheet, state.table.id, self.user_id, seq)
        await self._waste()

    async def _ping(self, room: Room) -> None:
        for seconds in chain(_PING_SECONDS, repeat(_PING_SECONDS[-1])):
            # A spectator who sits down needs the quick first pings then.
            while room.seat_of(self) is None:
                await asyncio.sleep(_UNSEATED_SECONDS)
            if room.state.table.pace.throw_hold:
                await self.tell(encode({"type": "ping", "n": self._round_trips.ping()}))
            await asyncio.sleep(seconds)

    async def open(self) -> None:
        await self.accept()

    async def tell(self, text: str) -> None:
        try:  # noqa: SIM105 (`suppress` would cost as much as the rest)
            await self._send({"type": "websocket.send", "text": text})
        except Disconnected:
            pass

    async def _refuse(self, client_id: str | None, refusal: Refusal, detail: str = "") -> None:
        with translation.override(self._language):
            message = gettext(refusal.message) + (f" ({detail})" if detail else "")
        refused = {"type": "refused", "id": client_id, "code": refusal.code, "message": message}
        await self.tell(encode(refused))

    async def _waste(self) -> None:
        if self._wasted.add() > _FLOOD:
            await self._hang_up(_TOO_MANY)

    async def _show_out(self, code: int) -> None:
        if code == SHUT_OUT:
            await self._refuse(None, refusal_of(Bar.SITE))
        await self._hang_up(code)

    async def _hang_up(self, code: int) -> None:
        self._seated_in = None
        await self.close(code)


def _language_of(headers: dict[str, str], cookies: dict[str, str]) -> str:
    request = HttpRequest()
    request.COOKIES = cookies
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)
