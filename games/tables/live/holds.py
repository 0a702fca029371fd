"""Holding moves back, so that a throw is a race between people and not between connections."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from common.refusals import Refusal
from games.engine.game import Move
from games.tables.live.audience import Socket
from games.tables.live.messages import MoveRequest
from games.tables.live.room import Held, Room
from games.tables.state.snapshot import TableSnapshot

_ROUND_TRIPS_KEPT = 12  # a busy server adds to most of them, and the lowest should be free of that


class RoundTrips:
    """A socket's lag, as the server measures it."""

    def __init__(self) -> None:
        self._count = 0
        self._sent: dict[int, float] = {}
        self._recent: deque[float] = deque(maxlen=_ROUND_TRIPS_KEPT)

    def ping(self) -> int:
        self._count += 1
        self._sent.pop(self._count - _ROUND_TRIPS_KEPT, None)
        self._sent[self._count] = time.monotonic()
        return self._count

    def pong(self, number: object) -> None:
        if isinstance(number, int) and (sent := self._sent.pop(number, None)) is not None:
            self._recent.append(time.monotonic() - sent)

    @property
    def lowest(self) -> float:
        return min(self._recent, default=0)


def throw_hold(table: TableSnapshot, seat: int, round_trip: float) -> float:
    """The same for a hit and a miss, so the wait tells nothing of the card."""
    knew_first = table.pace.layer_hold if seat == table.timing.target_by else 0
    return max(0, table.pace.throw_hold - round_trip) + knew_first


class Holds:
    """The held moves of one room."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._throws: dict[asyncio.Future[None], int] = {}

    async def play(self, socket: Socket, seat: int, offer: MoveRequest, round_trip: float) -> None:
        """Wait as long as the move must, and then have the room judge it."""
        state = self._room.state
        game, move = state.match.game, None
        with suppress(Refusal):
            move = game.parse_move(offer.move)
        if isinstance(move, Move) and game.races(move):
            await self._throw(socket, seat, offer, round_trip)
            return
        # A throw that came in time is not made late by its own hold.
        covers = isinstance(move, Move) and game.covers_target(state.match.position, move)
        await self._after_throws(None if covers else seat)
        while True:
            try:
                await self._room.play(socket, seat, offer)
                return
            except Held as held:
                await asyncio.sleep(held.until - time.time())
                await self._after_throws(None)

    async def _throw(
        self, socket: Socket, seat: int, offer: MoveRequest, round_trip: float
    ) -> None:
        state = self._room.state
        if offer.seq > state.seq:
            # Its hold depends on who laid the target, so that must be known first.
            await self._room.look_again(socket)
        hold = throw_hold(state.table, seat, round_trip)
        if not hold or offer.seq > state.seq:
            await self._room.play(socket, seat, offer)
            return
        judged = asyncio.get_running_loop().create_future()
        self._throws[judged] = seat
        try:
            await asyncio.sleep(hold)
            await self._room.play(socket, seat, offer)
        finally:
            del self._throws[judged]
            judged.set_result(None)

    async def _after_throws(self, of_seat: int | None) -> None:
        """Wait for the throws that are held now: one seat's, or everyone's."""
        if held := [throw for throw, seat in self._throws.items() if of_seat in (None, seat)]:
            await asyncio.wait(held)
