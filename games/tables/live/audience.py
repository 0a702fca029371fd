"""The sockets of one table on one server, and the messages that they are sent."""

import asyncio
from typing import Protocol

import msgspec

from games.engine.game import Json
from games.tables.api.serializers import describe
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.table_state import TableState
from games.tables.store.presence import Visitors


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


Seats = dict[Socket, int | None]


def encode(message: Json) -> str:
    return msgspec.json.encode(message).decode()


class Audience:
    def __init__(self, table: TableSnapshot) -> None:
        self.seats: Seats = {}
        self._told = _table_news(table)

    def seats_at(self, table: TableSnapshot) -> Seats:
        return {socket: table.seat_of(socket.user_id) for socket in self.seats}

    def visitors(self) -> Visitors:
        known = [(one.user_id, one.on_page) for one in self.seats if one.user_id is not None]
        return Visitors(
            users=sorted({user for user, _ in known}),
            on_pages=sorted({user for user, on_page in known if on_page}),
            strangers=len(self.seats) - len(known),
        )

    async def tell_state(self, state: TableState) -> None:
        states = state.messages(set(self.seats.values()))
        texts = {seat: encode(state) for seat, state in states.items()}
        for socket, seat in list(self.seats.items()):
            await socket.tell(texts[seat])

    async def tell_table(self, table: TableSnapshot) -> None:
        """If it has changed since they were last told."""
        if (news := _table_news(table)) == self._told:
            return
        self._told, described = news, describe(table)
        for socket, seat in list(self.seats.items()):
            await socket.tell(encode({"type": "table", **described, "you": seat}))

    async def tell_result(self, table: TableSnapshot) -> None:
        if table.result:
            for socket in list(self.seats):
                await socket.tell(encode({"type": "ended", "result": table.result}))


def _table_news(table: TableSnapshot) -> tuple[object, ...]:
    return table.epoch, table.revision, table.status, table.timing.stand_ins, table.timing.tapped
