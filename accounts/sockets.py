"""Authenticating a socket, and closing it on every server when its log-in or token ends."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import carries_token, socket_user
from accounts.models import Bar, Session, Token, User
from accounts.sanctions import in_force, refusal_of
from accounts.tokens import digest_of_header
from common.database import DatabaseThreads, ids_subquery, readers, strings_subquery
from common.live.consumer import BaseConsumer
from common.live.hub import Hub
from common.live.loops import start_loops
from common.live.pubsub import Message, Topic
from common.refusals import Unauthenticated

TOKEN_REVOKED = 4401  # final
SHUT_OUT = 4403  # final
LOGGED_OUT = 4440  # a page connects again, as whoever its cookie now says
# Reading a batch of users competes with the moves for the interpreter, so a pause follows each.
_BATCH, _PAUSE_SECONDS = 400, 0.1

HangUp = Callable[[int], Awaitable[None]]


@dataclass(eq=False)
class _Login:
    """What the database must still hold: a token's digest, or a session's key and the password."""

    user_id: int
    by_token: bool
    key: str
    password: str
    hang_up: HangUp
    is_over: bool = False


class _LoginsTopic(Topic[int]):
    def encode(self, hints: list[int]) -> list[Message]:
        return [{"type": "recheck", "user": user_id} for user_id in hints]

    def decode(self, message: Message) -> list[int]:
        return [message["user"]]


class LoginHub(Hub[int, _Login]):
    """The log-ins behind this server's sockets, by user."""

    poll_seconds = 10
    _thread = DatabaseThreads("logins", 1)

    async def refresh(self, keys: list[int]) -> None:
        logins = [login for user_id in keys for login in self.sockets.get(user_id, ())]
        for login, code in await self._thread.run(_ended, logins):
            if not login.is_over:
                login.is_over = True
                # It may have closed by itself just now.
                with suppress(Exception):
                    await login.hang_up(code)

    async def poll(self) -> None:
        users = list(self.sockets)
        for start in range(0, len(users), _BATCH):
            await self.refresh(users[start : start + _BATCH])
            await asyncio.sleep(_PAUSE_SECONDS)

    async def poll_bans(self) -> float:
        """Find the latest bans, which must not wait for the next full poll."""
        if self.sockets:
            self.mark_stale(await self._thread.run(_lately_shut_out))
        return self.rest


_topic = _LoginsTopic("accounts")
login_hub = LoginHub(_topic)


async def authenticate(socket: BaseConsumer) -> User | None:
    """Set a socket's `user_id` from its token or cookie, and close it when that stops counting."""

    async def hang_up(code: int) -> None:
        if code == SHUT_OUT:
            await socket.close_with(refusal_of(Bar.SITE))
        else:
            await socket.close(code)

    try:
        user = await readers.run(socket_user, socket.headers, socket.cookies)
    except AuthenticationFailed as failure:
        raise Unauthenticated("bad_token", str(failure.detail)) from None
    socket.user_id = user.pk if user else None
    socket.exits.enter_context(watch(user, socket.headers, socket.cookies, hang_up))
    return user


@contextmanager
def watch(
    user: User | None, headers: Mapping[str, str], cookies: Mapping[str, str], hang_up: HangUp
) -> Iterator[None]:
    """Await `hang_up(close code)` once, if the user is logged out or banned during the block.

    It takes what `socket_user` took and returned. Call it on the server's loop.
    """
    if user is None:
        yield
        return
    by_token = carries_token(header := headers.get("authorization", ""))
    key = digest_of_header(header) if by_token else cookies[settings.SESSION_COOKIE_NAME]
    login = _Login(user.pk, by_token, key, user.password, hang_up)
    start_loops(login_hub.loops)  # for a caller in another ASGI application than the site's
    with login_hub.registered(user.pk, login):
        try:
            yield
        finally:
            login.is_over = True


def recheck_sockets(user_id: int, *, after: float = 0) -> None:
    """Have every server check this user's sockets, once the transaction has committed.

    `after` gives a browser that is getting a new cookie the seconds to receive it.
    """
    _topic.publish([user_id], delay=after)


def _lately_shut_out() -> set[int]:
    lately = timezone.now() - timedelta(seconds=3 * LoginHub.poll_seconds)
    return set(in_force(Bar.SITE).filter(since__gt=lately).values_list("user_id", flat=True))


def _ended(logins: list[_Login]) -> list[tuple[_Login, int]]:
    """Return the log-ins that no longer count, each with its close code."""
    users = User.objects.filter(pk__in=ids_subquery(one.user_id for one in logins), is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    digests = strings_subquery(login.key for login in logins if login.by_token)
    tokens = set(Token.objects.filter(digest__in=digests).values_list("digest", flat=True))
    keys = strings_subquery(login.key for login in logins if not login.by_token)
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = set(live.values_list("pk", flat=True))
    shut_out = set(in_force(Bar.SITE).filter(user__in=users).values_list("user_id", flat=True))

    def is_valid(login: _Login) -> bool:
        if login.by_token:
            return login.key in tokens and login.user_id in passwords
        return login.key in sessions and passwords.get(login.user_id) == login.password

    def close_code(login: _Login) -> int | None:
        if not is_valid(login):
            return TOKEN_REVOKED if login.by_token else LOGGED_OUT
        return SHUT_OUT if login.user_id in shut_out else None

    return [(login, code) for login in logins if (code := close_code(login))]
