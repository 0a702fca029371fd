"""This server's lobby sockets: who is here, and what each has been told."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from django.conf import settings
from django.utils.translation import gettext_noop

from common.database import DatabaseThreads
from common.live.broadcast import PROCESS
from common.live.loops import repeat
from common.refusals import Refusal
from games.lobby import listing, online, quick_match
from games.lobby.live.notices import Notices, read_notices
from games.lobby.signals import notices_topic
from games.tables.live.audience import encode

_PING = encode({"type": "ping", "n": 0})
_LISTS_CHANGED = encode({"type": "lists"})


class Socket(Protocol):
    user_id: int | None
    wants_lists: bool

    async def tell(self, text: str) -> None: ...


class Porter:
    def __init__(self) -> None:
        self._told: dict[Socket, Notices | None] = {}
        self._sockets_of: Counter[int | str] = Counter()  # by user, or by a stranger's address
        self._stale: set[int] = set()
        self._answered: set[int] = set()
        self._left: set[int] = set()
        self._wake = asyncio.Event()
        self._lists_mark: object = None
        self._has_visits = False
        self._thread = DatabaseThreads("lobby", 1)
        self._duties: list[asyncio.Task[None]] = []

    def require_room(self, user_id: int | None, address: str) -> None:
        limit = settings.MAX_SOCKETS_PER_ACCOUNT if user_id else settings.MAX_SOCKETS_PER_ADDRESS
        if self._sockets_of[user_id or address] >= limit:
            raise Refusal(
                "too_many_sockets", gettext_noop("You have too many tabs open. Close one of them.")
            )

    @contextmanager
    def serving(self, socket: Socket, address: str) -> Iterator[None]:
        self._start()
        owner = socket.user_id or address
        self._sockets_of[owner] += 1
        self._told[socket] = None
        if socket.user_id:
            self._refresh([str(socket.user_id)])
        try:
            yield
        finally:
            was_seeking = _is_seeking(self._told.pop(socket))
            self._sockets_of[owner] -= 1
            if not self._sockets_of[owner]:
                del self._sockets_of[owner]
                if socket.user_id and was_seeking:
                    self._left.add(socket.user_id)

    def answered(self, socket: Socket) -> None:
        if socket.user_id and _is_seeking(self._told.get(socket)):
            self._answered.add(socket.user_id)

    def _start(self) -> None:
        if not self._duties:
            duties = [
                (self._listen, 1),
                (self._look, 1),
                (self._pass_on, 0.5),
                (self._ping_seekers, 2),
                (self._store_signs_of_life, 0.1),
                (self._watch_lists, 1),
            ]
            self._duties = [asyncio.create_task(repeat(*duty)) for duty in duties]

    def _users(self) -> set[int]:
        return {owner for owner in self._sockets_of if isinstance(owner, int)}

    def _refresh(self, keys: list[str]) -> None:
        self._stale |= {user for user in map(int, keys) if user in self._sockets_of}
        self._wake.set()

    async def _listen(self) -> None:
        await notices_topic.listen(self._refresh)

    async def _look(self) -> None:
        """Makes up for lost news, and notices what has none, such as a table filling up."""
        users = self._users()
        self._stale |= users
        self._wake.set()
        if users or self._has_visits:
            await self._thread.run(online.store_visits, PROCESS, users)
            self._has_visits = bool(users)

    async def _pass_on(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            users, self._stale = self._stale, set()
            if users:
                await self._tell(await self._thread.run(read_notices, users))

    async def _tell(self, notices: dict[int, Notices]) -> None:
        for socket, told in list(self._told.items()):
            own = notices.get(socket.user_id or 0, told)
            if own and own != told and socket in self._told:
                self._told[socket] = own
                await socket.tell(encode({"type": "notices", **own}))
                if _is_seeking(own):
                    await socket.tell(_PING)

    async def _ping_seekers(self) -> None:
        """The server asks, since a tab in the background answers at once but keeps no time."""
        for socket, told in list(self._told.items()):
            if _is_seeking(told):
                await socket.tell(_PING)

    async def _store_signs_of_life(self) -> None:
        answered, left = self._answered, self._left
        self._answered, self._left = set(), set()
        # One who has a page on another server is woken again by its next answer there.
        if gone := {user for user in left if user not in self._sockets_of}:
            await self._thread.run(quick_match.put_to_sleep, gone)
        if here := answered - gone:
            await self._thread.run(quick_match.keep_awake, here)

    async def _watch_lists(self) -> None:
        if not any(socket.wants_lists for socket in self._told):
            self._lists_mark = None
        elif (mark := await self._thread.run(listing.read_lists_version)) != self._lists_mark:
            self._lists_mark = mark
            for socket in list(self._told):
                if socket.wants_lists:
                    await socket.tell(_LISTS_CHANGED)


def _is_seeking(notices: Notices | None) -> bool:
    return notices is not None and notices["seek"] is not None


porter = Porter()
