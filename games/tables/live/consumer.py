"""The socket at /ws/tables/{id}/, and the pings that measure its lag."""

import asyncio
import re
import time
from collections import deque
from contextlib import suppress
from itertools import chain, repeat
from typing import Annotated

import msgspec
from django.conf import settings
from django.utils.translation import gettext_noop

from accounts.authentication import carries_token
from accounts.models import User
from accounts.sockets import authenticate
from common.database import DATABASE_ERRORS, fetch, readers
from common.live.consumer import BaseConsumer, Pong, Probe, encode
from common.refusals import InvalidInput, Refusal
from games.tables.chat.chat_socket import BlockAuthor, ChatSocket, Say
from games.tables.chat.hub import chat_hub
from games.tables.live.hub import table_hub
from games.tables.runner.audience import MoveRequest
from games.tables.store.presence import mark_looked, store_no_throw, tap_score_sheet
from games.tables.terms import admit_watcher

_UNSEATED_SECONDS = 2
_CIRCLE_SECONDS = 5


class Continue(msgspec.Struct, frozen=True, tag="continue"):
    """The client has read the score sheet that was shown at `seq`."""

    seq: Annotated[int, msgspec.Meta(ge=0)]


class NoThrow(msgspec.Struct, frozen=True, tag="no_throw"):
    """The client will not throw at the target of this number."""

    target: int


class Seen(msgspec.Struct, frozen=True, tag="seen"):
    """The client's person has the position at `seq` before their eyes."""

    seq: Annotated[int, msgspec.Meta(ge=0)]


Message = MoveRequest | Continue | NoThrow | Seen | Say | BlockAuthor | Pong | Probe


class TableConsumer(BaseConsumer):
    kind = "table"
    decoder = msgspec.json.Decoder(Message)

    async def connect(self) -> None:
        table_id = self.scope["url_route"]["kwargs"].get("table_id", "")
        self.since, self.faces_since, self.recap_since = map(
            self._seq_in_query, ("since", "faces_since", "recap_since")
        )
        user = await authenticate(self)
        self.count_socket()
        has_circle = await readers.run(admit_watcher, table_id, user)
        self.on_page = self.query.get("page") == "1"
        self.wants_log = self.query.get("log") == "1"
        self.by_token = carries_token(self.headers.get("authorization", ""))
        self.move_lock = asyncio.Lock()
        self._round_trips, self._seen_seq = RoundTrips(), 0
        self._runner = await self.exits.enter_async_context(table_hub.subscribed(table_id, self))
        self._chat = ChatSocket(table_id, self)
        # The two refer to each other, and so would wait for a full collection of garbage.
        self.exits.callback(delattr, self, "_chat")
        self.exits.enter_context(chat_hub.registered(table_id, self._chat))
        chat_hub.mark_stale([table_id])
        if self.user_id:
            self.exits.callback(asyncio.create_task(self._ping()).cancel)
        if user and has_circle:
            self.exits.callback(asyncio.create_task(self._close_when_outside(user.pk)).cancel)

    def _seq_in_query(self, key: str) -> int | None:
        if (text := self.query.get(key)) is not None and not re.fullmatch("[0-9]{1,9}", text):
            message = gettext_noop(
                "“since”, “faces_since” and “recap_since” must be the number of a move."
            )
            raise InvalidInput("bad_query", message, key)
        return None if text is None else int(text)

    async def receive(self, message: Message) -> None:
        match message:
            case MoveRequest():
                await self.start_task(self._play(message))
                return
            case Continue(seq):
                await self.start_task(self._tap_score_sheet(seq))
            case NoThrow(target):
                await self.start_task(self._let_target_go(target))
            case Seen(seq):
                await self.start_task(self._note_seen(seq))
            case Say() | BlockAuthor():
                await self.start_task(self._chat.receive(message))
            case Pong(n):
                self._round_trips.pong(n)
        await self.count_wasted()

    async def _play(self, request: MoveRequest) -> None:
        try:
            await self._runner.play(self, request, self._round_trips.lowest)
        except Refusal as refusal:
            await self.refuse(request.id, refusal, str(refusal.__cause__ or ""))
            await self.count_wasted()

    async def _tap_score_sheet(self, seq: int) -> None:
        state, seat = self._runner.state, self._runner.audience.seat_of(self)
        unread = state.table.timing.wait == "deal" and seat not in state.table.timing.tapped
        if self.user_id and seat is not None and unread and seq == state.seq:
            async with self.move_lock:
                await readers.run(tap_score_sheet, state.table.id, self.user_id, seq)

    async def _let_target_go(self, target: int) -> None:
        async with self.move_lock:
            state, seat = self._runner.state, self._runner.audience.seat_of(self)
            if seat is not None and state.takes_no_throw(target):
                await readers.run(store_no_throw, state.table.id, state.table.timing.target_at)
                await self._runner.refresh()

    async def _note_seen(self, seq: int) -> None:
        state, seat = self._runner.state, self._runner.audience.seat_of(self)
        is_new = self._seen_seq < seq == state.seq and state.table.alerts_turns
        if is_new and seat is not None and seat in state.match.wait().seats:
            self._seen_seq = seq
            await readers.run(mark_looked, state.table.id, seat)

    async def _close_when_outside(self, user_id: int) -> None:
        """Close the socket once its user has neither a seat nor a place in the table's circle.

        It asks again and again, since a circle is another app's, and can change in many ways.
        """
        while True:
            await asyncio.sleep(_CIRCLE_SECONDS * settings.TIME_SCALE)
            if self._runner.audience.seat_of(self) is None:
                try:
                    with suppress(*DATABASE_ERRORS):
                        await readers.run(_admit_again, self._runner.table_id, user_id)
                except Refusal as refusal:
                    await self.close_with(refusal)
                    return

    async def _ping(self) -> None:
        for seconds in chain(PING_SECONDS, repeat(PING_SECONDS[-1])):
            # A spectator who sits down needs the quick first pings then.
            while self._runner.audience.seat_of(self) is None:
                await asyncio.sleep(_UNSEATED_SECONDS)
            if self._runner.state.table.pace.throw_hold:
                await self.send_text(encode({"type": "ping", "n": self._round_trips.ping()}))
            await asyncio.sleep(seconds)


def _admit_again(table_id: str, user_id: int) -> None:
    admit_watcher(table_id, next(iter(fetch(User, "id", [user_id])), None))


# Often at first, and then seldom: a ping and its answer cost a third as much as a move.
PING_SECONDS = (0.2, 0.2, 0.6, 4, 5, 5, 10, 10, 10, 15, 30, 60)
_KEPT = 12  # a busy server adds to most of them, and the lowest should be free of that


class RoundTrips:
    def __init__(self) -> None:
        self._count = 0
        self._sent: dict[int, float] = {}
        self._recent: deque[float] = deque(maxlen=_KEPT)

    def ping(self) -> int:
        """Note that a ping is being sent, and return its number."""
        self._count += 1
        self._sent.pop(self._count - _KEPT, None)
        self._sent[self._count] = time.monotonic()
        return self._count

    def pong(self, number: object) -> None:
        if isinstance(number, int) and (sent := self._sent.pop(number, None)) is not None:
            self._recent.append(time.monotonic() - sent)

    @property
    def lowest(self) -> float:
        return min(self._recent, default=0)
