"""One table on one server: its sockets, and the order in which they are told things."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from operator import gt

from common.database import DATABASE_ERRORS, readers
from common.refusals import Refusal
from games.engine.game import Json, Move
from games.tables.api.serializers import describe
from games.tables.live.audience import Audience, Seats, Socket, encode
from games.tables.live.messages import MoveRequest
from games.tables.models import Maker, Status
from games.tables.runner.metrics import MOVE_SECONDS
from games.tables.runner.writer import writer
from games.tables.state.refusals import not_seated
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.steps import Step, held_until, table_move
from games.tables.state.table_state import TableState, ValidatedMove
from games.tables.store import move_log
from games.tables.store.move_log import hurry_next
from games.tables.store.notify import MoveStored, announce_move
from games.tables.store.presence import mark_arrived, mark_by_token

logger = logging.getLogger(__name__)
_table_moves: set[asyncio.Task[None]] = set()
_NO_PROGRESS = (0, 0, 0)


class Held(Exception):
    """The move is allowed, but not yet."""

    def __init__(self, until: float) -> None:
        self.until = until


class Room:
    """The sitting changes, and sockets are told, only under the lock: so none misses a state."""

    def __init__(self, state: TableState) -> None:
        self.state = state
        self.audience = Audience(state.table)
        self._lock = asyncio.Lock()
        self._stale = False
        self._stored = _NO_PROGRESS  # the progress that the database was last seen to have
        self._heard: deque[MoveStored] = deque()
        self._following: asyncio.Task[None] | None = None

    def seat_of(self, socket: Socket) -> int | None:
        return self.audience.seats.get(socket)

    def progress(self) -> tuple[int, int, int]:
        return self.state.seq, self.state.table.epoch, self.state.table.revision

    # Sockets

    async def enter(self, socket: Socket) -> None:
        async with self._lock:
            await self._catch_up()
            state, table = self.state, self.state.table
            seat = table.seat_of(socket.user_id)
            messages = [{"type": "table", **describe(table), "you": seat}]
            if table.started:
                await _mark_arrivals(table, {socket: seat})
                messages.append({**state.message(seat), **await self._missed(socket.since)})
            if table.result:
                messages.append({"type": "ended", "result": table.result})
            await socket.open()
            self.audience.seats[socket] = seat
            for message in messages:
                await socket.tell(encode(message))

    def leave(self, socket: Socket) -> None:
        self.audience.seats.pop(socket, None)

    async def _missed(self, since: int | None) -> Json:
        if since is None:
            return {}
        state = self.state
        missed = await readers.run(move_log.read_moves, state.table.id, since, state.seq)
        return {
            "missed": [logged.move for logged in missed],
            "missed_events": state.events_since(since),
        }

    # Moves

    async def look_again(self, socket: Socket) -> None:
        """Read the log now, for a socket that may know more than this copy does."""
        async with socket.turnstile, self._lock:
            await self._catch_up()

    async def play(self, socket: Socket, seat: int, offer: MoveRequest) -> None:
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
                table_id = self.state.table.id
                made = await readers.run(move_log.find_accepted_seq, table_id, seat, offer.id)
                await self._catch_up()
                if made is not None:
                    await socket.tell(_accepted(offer, made))
                    return
                if refusal and self.progress() == progress:
                    raise refusal

    async def _store(self, socket: Socket, seat: int, offer: MoveRequest) -> bool:
        state, now = self.state, time.time()
        if state.table.seat_of(socket.user_id) != seat:
            raise not_seated()
        move: Move = state.check_turn(state.match.game.parse_move(offer.move), seat, offer.seq)
        until = held_until(state.table, state.match, move)
        # What stands in its way now, such as a gift, may be gone by its release.
        if until > now and state.was_legal(move, offer.seq):
            raise Held(until)
        validated = state.validate(move, Maker.PERSON, now, offer.id)
        if until > now:
            raise Held(until)
        if not await writer.store(validated):
            return False
        self._pass_on(validated)
        await socket.tell(_accepted(offer, validated.match.seq))
        await self._advance(validated)
        return True

    def _pass_on(self, validated: ValidatedMove) -> None:
        """After a move that this room has stored: tell the other servers, and see to the next."""
        # A held move can outlive its room, and another may have taken its place.
        announce_move(validated, here_too=not self.audience.seats)
        if (step := validated.next_step) and step.needs_no_player:
            task = asyncio.create_task(self._make_table_move(validated, step))
            _table_moves.add(task)
            task.add_done_callback(_table_moves.discard)
        else:
            hurry_next(validated)

    async def _make_table_move(self, after: ValidatedMove, step: Step) -> None:
        """A deal or a forced move costs far less here than in a worker. The sweep stands behind."""
        await asyncio.sleep(step.at - time.time())
        async with self._lock:
            state = self.state
            # Whoever changed the table first has also seen to what it owes next.
            if (state.seq, state.table.epoch) != (after.match.seq, after.table.epoch):
                return
            if (move := table_move(step, state.table, state.match)) is None:
                hurry_next(after)
                return
            validated = state.validate(move, Maker.TABLE, time.time())
            with suppress(*DATABASE_ERRORS):
                if await writer.store(validated):
                    self._pass_on(validated)
                    await self._advance(validated)

    async def _advance(self, validated: ValidatedMove) -> None:
        self.state.advance(validated)
        await self.audience.tell_state(self.state)
        await self.audience.tell_table(validated.table)
        await self.audience.tell_result(validated.table)

    # Following the log

    def refresh(self) -> None:
        """Read the log soon. Many calls make one reading."""
        self._stale = True
        self._follow_soon()

    def compare(self, stored: tuple[int, int, int]) -> None:
        """Read the log if this copy is still behind it once the moves on their way are told."""
        self._stored = stored
        if self._is_behind():
            self._follow_soon()

    def _is_behind(self) -> bool:
        return (ours := self.progress()) != self._stored and any(map(gt, self._stored, ours))

    def hear(self, made: MoveStored) -> None:
        """Another process has stored a move."""
        self._heard.append(made)
        self._follow_soon()

    def _follow_soon(self) -> None:
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        while self._heard or self._stale or self._is_behind():
            async with self._lock:
                try:
                    if self._heard:
                        await self._take_over(self._heard.popleft())
                    elif self._stale or self._is_behind():
                        await self._catch_up()
                except DATABASE_ERRORS as error:
                    logger.warning("Could not read table %s: %r", self.state.table.id, error)

    async def _take_over(self, made: MoveStored) -> None:
        state = self.state
        if (made.seq, made.epoch) == (state.seq + 1, state.table.epoch):
            move = state.match.game.parse_move(made.move)
            await self._advance(state.validate(move, Maker(made.maker), made.at))
        elif made.seq > state.seq:
            await self._catch_up()

    async def _catch_up(self) -> None:
        self._stale, self._stored = False, _NO_PROGRESS
        state, before, audience = self.state, self.state.table, self.audience
        update = await readers.run(move_log.read_update, before, state.seq)
        starts = update.table.started and not before.started
        if starts or audience.seats_at(update.table) != audience.seats:
            # Before this copy changes, so that the next reading does it if this one fails.
            await _mark_arrivals(update.table, audience.seats_at(update.table))
        state.update(update.table)
        seats = audience.seats_at(update.table)
        if starts or seats != audience.seats:
            audience.seats = dict(seats)
            await audience.tell_table(update.table)
        if starts:
            for socket, seat in seats.items():
                await socket.tell(
                    encode({**state.message(seat), **await self._missed(socket.since)})
                )
        for logged in update.moves:
            state.follow(logged)
            await audience.tell_state(state)
        await audience.tell_table(update.table)
        if not before.result:
            await audience.tell_result(update.table)


async def _mark_arrivals(table: TableSnapshot, seats: Seats) -> None:
    if table.status != Status.PLAYING:
        return
    new = [one.seat for one in table.people if one.seat in seats.values() and not one.arrived]
    if new and (table.pace.has_clock or table.tournament):
        await readers.run(mark_arrived, table.id, new)
    tokens = {seat for socket, seat in seats.items() if socket.by_token and table.rated}
    unmarked = {one.seat for one in table.people if not (one.by_token or one.bot_account)}
    if tokens & unmarked:
        await readers.run(mark_by_token, table.id, unmarked & tokens)


def _accepted(offer: MoveRequest, seq: int) -> str:
    return encode({"type": "accepted", "id": offer.id, "seq": seq})
