"""Closing the sockets of a log-in or a token that no longer counts, on every server.

The database decides. An announcement on the channel layer only makes a server look at once, and
one that is lost is made up for by a look at every socket each ten seconds, and at the latest bans
each second.
"""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.authentication import carries_token
from accounts.models import Bar, Session, Token, User
from accounts.sanctions import in_force
from accounts.tokens import digest_of_header
from common.database import ids_subquery, strings_subquery
from common.live import broadcast

logger = logging.getLogger(__name__)

TOKEN_REVOKED = 4401  # final
SHUT_OUT = 4403  # final
LOGGED_OUT = 4440  # a page connects again, as whoever its cookie now says
_GROUP = "accounts"
_LOOK_SECONDS = 10
_BAN_LOOK_SECONDS = 1
# Reading a batch competes with the moves for the interpreter, so they get a pause after each.
_BATCH, _PAUSE_SECONDS = 400, 0.1

HangUp = Callable[[int], Awaitable[None]]


@dataclass(frozen=True, eq=False)
class _Watched:
    user_id: int
    # What the database must still hold: a token's digest, or a session's key and the password.
    by_token: bool
    key: str
    password: str
    hang_up: HangUp


_watched: set[_Watched] = set()
_tasks: set[asyncio.Task[None]] = set()


@contextmanager
def watch(
    user: User | None, headers: Mapping[str, str], cookies: Mapping[str, str], hang_up: HangUp
) -> Iterator[None]:
    """While inside, `hang_up(close code)` is awaited once if the socket's user loses its right.

    Takes what `socket_user` took and gave. Call it on the server's loop.
    """
    if user is None:
        yield
        return
    by_token = carries_token(header := headers.get("authorization", ""))
    key = digest_of_header(header) if by_token else cookies[settings.SESSION_COOKIE_NAME]
    socket = _Watched(user.pk, by_token, key, user.password, hang_up)
    if not _tasks:
        _begin(_listen)
        _begin(_look_now_and_then)
        _begin(_look_for_bans)
    _watched.add(socket)
    try:
        yield
    finally:
        _watched.discard(socket)


def recheck_sockets(user_id: int, *, after: float = 0) -> None:
    """Have every server look at this user's sockets, once the transaction has committed.

    `after` gives a browser that is getting a new cookie the seconds to receive it.
    """

    def announce() -> None:
        asyncio.run_coroutine_threadsafe(_announce(user_id, after), broadcast.layer_loop())

    transaction.on_commit(announce)


async def _announce(user_id: int, after: float) -> None:
    await asyncio.sleep(after)
    await asyncio.gather(
        broadcast.send(_GROUP, {"type": "recheck", "user": user_id}), _look_at(user_id)
    )


def _begin(duty: Callable[[], Awaitable[None]]) -> None:
    async def for_ever() -> None:
        while True:
            try:
                await duty()
            except Exception as error:
                logger.warning("%s failed, and is tried again: %r", duty.__name__, error)
                await asyncio.sleep(_LOOK_SECONDS)

    # In a context of its own, since it outlives the socket that starts it.
    _tasks.add(asyncio.create_task(for_ever(), context=contextvars.Context()))


async def _listen() -> None:
    layer = get_channel_layer()
    assert layer is not None
    channel = await layer.new_channel()
    await layer.group_add(_GROUP, channel)
    while True:
        await _look_at((await layer.receive(channel))["user"])


async def _look_now_and_then() -> None:
    await asyncio.sleep(_LOOK_SECONDS)
    await _look_at(None)


async def _look_for_bans() -> None:
    await asyncio.sleep(_BAN_LOOK_SECONDS)
    if _watched:
        for user_id in await database_sync_to_async(_lately_shut_out, thread_sensitive=False)():
            await _look_at(user_id)


def _lately_shut_out() -> set[int]:
    lately = timezone.now() - timedelta(seconds=3 * _LOOK_SECONDS)
    return set(in_force(Bar.SITE).filter(since__gt=lately).values_list("user_id", flat=True))


async def _look_at(user_id: int | None) -> None:
    sockets = [socket for socket in _watched if user_id in (None, socket.user_id)]
    for start in range(0, len(sockets), _BATCH):
        if start:
            await asyncio.sleep(_PAUSE_SECONDS)
        find = partial(_without_right, sockets[start : start + _BATCH])
        for socket, code in await database_sync_to_async(find, thread_sensitive=False)():
            if socket in _watched:
                _watched.discard(socket)
                # It may have closed by itself just now.
                with suppress(Exception):
                    await socket.hang_up(code)


def _without_right(sockets: list[_Watched]) -> list[tuple[_Watched, int]]:
    """Each with its close code."""
    users = User.objects.filter(pk__in=ids_subquery(one.user_id for one in sockets), is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    digests = strings_subquery(socket.key for socket in sockets if socket.by_token)
    tokens = set(Token.objects.filter(digest__in=digests).values_list("digest", flat=True))
    keys = strings_subquery(socket.key for socket in sockets if not socket.by_token)
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = set(live.values_list("pk", flat=True))
    shut_out = set(in_force(Bar.SITE).filter(user__in=users).values_list("user_id", flat=True))

    def has_right(socket: _Watched) -> bool:
        if socket.by_token:
            return socket.key in tokens and socket.user_id in passwords
        return socket.key in sessions and passwords.get(socket.user_id) == socket.password

    def close_code(socket: _Watched) -> int | None:
        if not has_right(socket):
            return TOKEN_REVOKED if socket.by_token else LOGGED_OUT
        return SHUT_OUT if socket.user_id in shut_out else None

    return [(socket, code) for socket in sockets if (code := close_code(socket))]
