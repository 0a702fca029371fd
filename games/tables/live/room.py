"""One table on one server: its sockets, and the order in which they are told things."""

import asyncio
import logging
import time
from collections.abc import Mapping
from typing import Protocol

import msgspec

from games.engine import Refusal
from games.engine.game import Json, Move
from games.tables import log_reader
from games.tables.arrivals import mark_arrived, mark_by_token
from games.tables.chores import held_until
from games.tables.live.messages import Offer
from games.tables.live.threads import DATABASE_ERRORS, readers
from games.tables.live.writer import writer
from games.tables.log_writer import hurry_next
from games.tables.metrics import MOVE_SECONDS
from games.tables.models import Maker, Status
from games.tables.news import announce
from games.tables.presence import Visitors
from games.tables.refusals import not_seated
from games.tables.sitting import Sitting
from games.tables.snapshot import Snapshot
from games.tables.summary import describe

logger = logging.getLogger(__name__)


class Socket(Protocol):
    user_id: int | None
    on_page: bool
    by_token: bool
    since: int | None
    # Its moves come to the room one at a time, so its backlog cannot stand in the others' way.
    turnstile: asyncio.Lock

    async def open(self) -> None:
        """End the handshake. A client that has connected misses no later move."""

    async def tell(self, text: str) -> None:
        """Never raises, and never waits for the peer."""


class Held(Exception):
    """The move is allowed, but not yet."""

    def __init__(self, until: float) -> None:
        self.until = until


def encode(message: Json) -> str:
    return msgspec.json.encode(message).decode()


class Room:
    """The sitting changes, and sockets are told, only under the lock: so none misses a state."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._seats: dict[Socket, int | None] = {}
        self._lock = asyncio.Lock()
        self._told = self._table_news()
        self._stale = False
        self._refreshing: asyncio.Task[None] | None = None

    def seat_of(self, socket: Socket) -> int | None:
        return self._seats.get(socket)

    def visitors(self) -> Visitors:
        known = [(one.user_id, one.on_page) for one in self._seats if one.user_id is not None]
        return Visitors(
            users=sorted({user for user, _ in known}),
            on_pages=sorted({user for user, on_page in known if on_page}),
            strangers=len(self._seats) - len(known),
        )

    def progress(self) -> tuple[int, int, int]:
        return self.sitting.seq, self.sitting.table.epoch, self.sitting.table.revision

    # Sockets

    async def enter(self, socket: Socket) -> None:
        async with self._lock:
            await self._catch_up()
            sitting, table = self.sitting, self.sitting.table
            seat = table.seat_of(socket.user_id)
            messages = [{"type": "table", **describe(table), "you": seat}]
            if table.started:
                await _mark_arrivals(table, {socket: seat})
                messages.append({**sitting.state(seat), **await self._missed(socket.since)})
            if table.result:
                messages.append({"type": "ended", "result": table.result})
            await socket.open()
            self._seats[socket] = seat
            for message in messages:
                await socket.tell(encode(message))

    def leave(self, socket: Socket) -> None:
        self._seats.pop(socket, None)

    async def _missed(self, since: int | None) -> Json:
        if since is None:
            return {}
        sitting = self.sitting
        missed = await readers.run(log_reader.read_moves, sitting.table.id, since, sitting.seq)
        return {
            "missed": [logged.move for logged in missed],
            "missed_events": sitting.events_since(since),
        }

    # Moves

    async def look_again(self, socket: Socket) -> None:
        """Read the log now, for a socket that may know more than this copy does."""
        async with socket.turnstile, self._lock:
            await self._catch_up()

    async def play(self, socket: Socket, seat: int, offer: Offer) -> None:
        """Store a move and tell everyone. Raises Refusal, Held or a database error."""
        began = time.perf_counter()
        async with socket.turnstile, self._lock:
            while True:
                progress, refusal = self.progress(), None
                try:
                    if await self._store(socket, seat, offer):
                        MOVE_SECONDS.observe(time.perf_counter() - began)
                        return
                except Refusal as raised:
                    refusal = raised
                # This copy may have been behind, or the move may have been made already.
                table_id = self.sitting.table.id
                made = await readers.run(log_reader.seq_of_accepted, table_id, seat, offer.id)
                await self._catch_up()
                if made is not None:
                    await socket.tell(_accepted(offer, made))
                    return
                if refusal and self.progress() == progress:
                    raise refusal

    async def _store(self, socket: Socket, seat: int, offer: Offer) -> bool:
        sitting, now = self.sitting, time.time()
        if sitting.table.seat_of(socket.user_id) != seat:
            raise not_seated()
        move: Move = sitting.check_turn(sitting.match.game.parse_move(offer.move), seat, offer.seq)
        until = held_until(sitting.table, sitting.match, move)
        # What stands in its way now, such as a gift, may be gone by its release.
        if until > now and sitting.was_legal(move, offer.seq):
            raise Held(until)
        entry = sitting.judge(move, Maker.PERSON, now, offer.id)
        if until > now:
            raise Held(until)
        if not await writer.store(entry):
            return False
        sitting.advance(entry)
        # A held move can outlive its room, and another may have taken its place.
        announce(sitting.table.id, here_too=not self._seats)
        hurry_next(entry)
        await socket.tell(_accepted(offer, sitting.seq))
        await self._tell_state()
        await self._tell_table()
        await self._tell_result()
        return True

    # Following the log

    def refresh(self) -> None:
        """Read the log soon. Many calls make one reading."""
        self._stale = True
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh())

    async def _refresh(self) -> None:
        while self._stale:
            async with self._lock:
                try:
                    await self._catch_up()
                except DATABASE_ERRORS as error:
                    logger.warning("Could not read table %s: %r", self.sitting.table.id, error)

    async def _catch_up(self) -> None:
        self._stale = False
        sitting, before = self.sitting, self.sitting.table
        update = await readers.run(log_reader.read_update, before, sitting.seq)
        starts = update.table.started and not before.started
        if starts or self._seats_at(update.table) != self._seats:
            # Before this copy changes, so that the next reading does it if this one fails.
            await _mark_arrivals(update.table, self._seats_at(update.table))
        sitting.update(update.table)
        seats = self._seats_at(update.table)
        if starts or seats != self._seats:
            self._seats = dict(seats)
            await self._tell_table()
        if starts:
            for socket, seat in seats.items():
                await socket.tell(
                    encode({**sitting.state(seat), **await self._missed(socket.since)})
                )
        for logged in update.moves:
            sitting.follow(logged)
            await self._tell_state()
        await self._tell_table()
        if not before.result:
            await self._tell_result()

    def _seats_at(self, table: Snapshot) -> dict[Socket, int | None]:
        return {socket: table.seat_of(socket.user_id) for socket in self._seats}

    # Telling

    async def _tell_state(self) -> None:
        states = {seat: encode(self.sitting.state(seat)) for seat in set(self._seats.values())}
        for socket, seat in list(self._seats.items()):
            await socket.tell(states[seat])

    async def _tell_table(self) -> None:
        if (news := self._table_news()) == self._told:
            return
        self._told, table = news, describe(self.sitting.table)
        for socket, seat in list(self._seats.items()):
            await socket.tell(encode({"type": "table", **table, "you": seat}))

    async def _tell_result(self) -> None:
        if result := self.sitting.table.result:
            for socket in list(self._seats):
                await socket.tell(encode({"type": "ended", "result": result}))

    def _table_news(self) -> tuple[object, ...]:
        table, timing = self.sitting.table, self.sitting.table.timing
        return table.epoch, table.revision, table.status, timing.stand_ins, timing.tapped


async def _mark_arrivals(table: Snapshot, seats: Mapping[Socket, int | None]) -> None:
    if table.status != Status.PLAYING:
        return
    new = [one.seat for one in table.people if one.seat in seats.values() and not one.arrived]
    if new and (table.pace.has_clock or table.tournament):
        await readers.run(mark_arrived, table.id, new)
    tokens = {seat for socket, seat in seats.items() if socket.by_token and table.rated}
    unmarked = {one.seat for one in table.people if not (one.by_token or one.bot_account)}
    if tokens & unmarked:
        await readers.run(mark_by_token, table.id, unmarked & tokens)


def _accepted(offer: Offer, seq: int) -> str:
    return encode({"type": "accepted", "id": offer.id, "seq": seq})
