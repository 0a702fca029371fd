"""This server's lobby sockets: their notices, who is online, and which seekers are still here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from common.database import DatabaseThreads
from common.live.consumer import encode
from common.live.hub import Hub
from common.live.loops import UNTIL_WOKEN, wake_loops
from common.live.pubsub import PROCESS
from common.live.rush import give_way
from games.lobby import listing, quick_match
from games.lobby.live.notices import Notices, read_notices
from games.lobby.signals import notices_topic

_PING = encode({"type": "ping", "n": 0})
_LISTS_CHANGED = encode({"type": "lists"})
_STRANGERS = 0  # the key of the sockets that have no user


class LobbySocket(Protocol):
    user_id: int | None
    wants_lists: bool
    notices: Notices | None

    async def send_text(self, text: str) -> None: ...


class LobbyHub(Hub[int, LobbySocket]):
    """Sockets by user id."""

    def __init__(self) -> None:
        super().__init__(notices_topic)
        self._seekers_here: set[int] = set()
        self._seekers_gone: set[int] = set()
        self._lists_version: object = None
        self._has_visits = False
        self._thread = DatabaseThreads("lobby", 1)

    @contextmanager
    def subscribed(self, socket: LobbySocket) -> Iterator[None]:
        try:
            with self.registered(socket.user_id or _STRANGERS, socket):
                self.mark_stale([socket.user_id] if socket.user_id else [])
                yield
        finally:
            if socket.user_id and _is_seeking(socket):
                self._seekers_gone.add(socket.user_id)
                wake_loops()

    def note_sign_of_life(self, socket: LobbySocket) -> None:
        if socket.user_id and _is_seeking(socket):
            self._seekers_here.add(socket.user_id)
            wake_loops()

    async def refresh(self, keys: list[int]) -> None:
        for user_id, notices in (await self._thread.run(read_notices, keys)).items():
            for socket in list(self.sockets.get(user_id, ())):
                if notices != socket.notices:
                    socket.notices = notices
                    await socket.send_text(encode({"type": "notices", **notices}))
                    if _is_seeking(socket):
                        await socket.send_text(_PING)

    async def poll(self) -> None:
        """Read everyone's notices, since some have no hint, and store who is online."""
        await give_way()
        users = self.sockets.keys() - {_STRANGERS}
        self.mark_stale(users)
        if users or self._has_visits:
            await self._thread.run(listing.store_visits, PROCESS, users)
            self._has_visits = bool(users)

    async def ping_seekers(self) -> float:
        """Ask each seeker for a sign of life. A background tab answers, but keeps no time."""
        for socket in filter(_is_seeking, self._all()):
            await socket.send_text(_PING)
        return self.rest

    async def store_signs_of_life(self) -> float:
        here, left = self._seekers_here, self._seekers_gone
        self._seekers_here, self._seekers_gone = set(), set()
        # One who has a page on another server is woken again by its next answer there.
        if gone := left - self.sockets.keys():
            await self._thread.run(quick_match.put_to_sleep, gone)
        if here := here - gone:
            await self._thread.run(quick_match.keep_awake, here)
        return UNTIL_WOKEN

    async def poll_lists(self) -> float:
        """Send `lists` to the lobby's own pages when its lists have changed."""
        if not any(socket.wants_lists for socket in self._all()):
            self._lists_version = None
        elif (version := await self._thread.run(listing.read_lists_version)) != self._lists_version:
            self._lists_version = version
            for socket in self._all():
                if socket.wants_lists:
                    await socket.send_text(_LISTS_CHANGED)
        return self.rest

    def _all(self) -> list[LobbySocket]:
        return [socket for sockets in self.sockets.values() for socket in sockets]


def _is_seeking(socket: LobbySocket) -> bool:
    return socket.notices is not None and socket.notices["seek"] is not None


lobby_hub = LobbyHub()
