"""The sockets that subscribe to one runner, and the messages that they are sent."""

import asyncio
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct

from common.database import readers
from common.live.consumer import encode
from games.engine.game import Json
from games.tables.api.serializers import TableSerializer
from games.tables.models import Status
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.table_state import TableState
from games.tables.store.move_log import read_moves, read_recap
from games.tables.store.presence import mark_arrived, mark_by_token


class Subscriber(Protocol):
    user_id: int | None
    by_token: bool
    on_page: bool
    since: int | None
    faces_since: int | None
    recap_since: int | None
    wants_log: bool
    # Its moves come to the runner one at a time, so its backlog cannot stand in the others' way.
    move_lock: asyncio.Lock

    async def accept(self) -> None: ...

    async def send_text(self, text: str) -> None: ...


class MoveRequest(Struct, frozen=True, tag="move"):
    """A client's move, with its own id for it and the seq of the position that it saw."""

    id: Annotated[str, Meta(max_length=64)]
    seq: Annotated[int, Meta(ge=0)]
    move: Any


Seats = dict[Subscriber, int | None]


async def send_accepted(socket: Subscriber, client_id: str, seq: int) -> None:
    await socket.send_text(encode({"type": "accepted", "id": client_id, "seq": seq}))


class Audience:
    """Each socket with its seat, or None for a spectator. The runner calls it under its lock."""

    def __init__(self) -> None:
        self._seats: Seats = {}
        self._shown: tuple[object, ...] = ()

    def seat_of(self, socket: Subscriber) -> int | None:
        return self._seats.get(socket)

    async def add(self, socket: Subscriber, state: TableState) -> None:
        """Accept a socket and send it the table. A client that has connected misses no move."""
        table = state.table
        seat = table.seat_of(socket.user_id)
        messages = [_table_message(TableSerializer.write(table), table, socket.user_id, seat)]
        if table.started:
            await _mark_arrivals(table, {socket: seat})
            recap = await _recap(socket, seat, state)
            messages += recap or [await _first_state(socket, seat, state)]
        if table.result:
            messages.append({"type": "ended", "result": table.result})
        await socket.accept()
        self._seats[socket], self._shown = seat, _shown_version(table)
        for message in messages:
            await socket.send_text(encode(message))

    def remove(self, socket: Subscriber) -> None:
        self._seats.pop(socket, None)

    async def send_move(self, state: TableState) -> None:
        """Send what the latest move has led to."""
        await self.send_state(state)
        await self.send_table(state.table, with_result=True)

    async def send_state(self, state: TableState) -> None:
        if self._seats:
            messages = state.messages(set(self._seats.values()))
            texts = {seat: encode(message) for seat, message in messages.items()}
            for socket, seat in list(self._seats.items()):
                await socket.send_text(texts[seat])

    async def send_table(self, table: TableSnapshot, *, with_result: bool = False) -> None:
        """Send the table if it has changed since it was last sent, and its result if it has one."""
        if self._seats and (version := _shown_version(table)) != self._shown:
            self._shown, described = version, TableSerializer.write(table)
            for socket, seat in list(self._seats.items()):
                await socket.send_text(
                    encode(_table_message(described, table, socket.user_id, seat))
                )
        if with_result and table.result:
            for socket in list(self._seats):
                await socket.send_text(encode({"type": "ended", "result": table.result}))

    async def mark_arrivals(self, before: TableSnapshot, table: TableSnapshot) -> None:
        """Store who has come, if the match is starting or a socket is getting a seat."""
        seats = self._seats_at(table)
        if table.started != before.started or seats != self._seats:
            await _mark_arrivals(table, seats)

    async def send_new_seats(self, before: TableSnapshot, state: TableState) -> None:
        """Send the table if seats have changed hands, and the first state if the match starts."""
        seats, starts = self._seats_at(state.table), state.table.started and not before.started
        if starts or seats != self._seats:
            self._seats = dict(seats)
            await self.send_table(state.table)
        if starts:
            for socket, seat in seats.items():
                await socket.send_text(encode(await _first_state(socket, seat, state)))

    def _seats_at(self, table: TableSnapshot) -> Seats:
        return {socket: table.seat_of(socket.user_id) for socket in self._seats}


def _table_message(
    described: Json, table: TableSnapshot, user_id: int | None, seat: int | None
) -> Json:
    return {"type": "table", **described, "you": seat, "you_were": table.seat_lost_by(user_id)}


def _shown_version(table: TableSnapshot) -> tuple[object, ...]:
    """A value that changes whenever the `table` message must be sent again."""
    timing = table.timing
    return table.epoch, table.revision, table.status, timing.stand_ins, timing.tapped, timing.nudged


async def _recap(socket: Subscriber, seat: int | None, state: TableState) -> list[Json]:
    """At a table over days, a `state` for each position since the seat's own latest move."""
    if socket.recap_since is None or seat is None or not state.table.turn_hours:
        return []
    return await readers.run(read_recap, state, seat, socket.recap_since)


async def _first_state(socket: Subscriber, seat: int | None, state: TableState) -> Json:
    """A socket's first `state`, with the missed moves, faces and log if it asked for them."""
    message = state.message(seat)
    if socket.since is not None:
        missed = await readers.run(read_moves, state.table.id, socket.since, state.seq)
        message["missed"] = [row.move for row in missed]
        message["missed_events"] = state.events_since(socket.since)
    if socket.faces_since is not None:
        message["missed_faces"] = state.faces_since(socket.faces_since, seat)
    if socket.wants_log:
        message["log"] = state.round_so_far()
    return message


async def _mark_arrivals(table: TableSnapshot, seats: Seats) -> None:
    if table.status != Status.PLAYING:
        return
    new = [one.seat for one in table.people if one.seat in seats.values() and not one.arrived]
    if new and (table.pace.has_clock or table.terms.time_limits):
        await readers.run(mark_arrived, table.id, new)
    tokens = {seat for socket, seat in seats.items() if socket.by_token and table.rated}
    unmarked = {one.seat for one in table.people if not (one.by_token or one.bot_account)}
    if tokens & unmarked:
        await readers.run(mark_by_token, table.id, unmarked & tokens)
