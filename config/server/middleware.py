"""ASGI middleware: answers to HEAD, and the address behind a proxy."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from config.env.production import Network

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]


def omit_body_for_head(application: Application) -> Application:
    """Send only the headers in answer to HEAD. daphne leaves out just the body's first part."""

    async def answer(scope: Message, receive: Receive, send: Send) -> None:
        async def send_empty(message: Message) -> None:
            await send({**message, "body": b""} if "body" in message else message)

        await application(scope, receive, send_empty if scope["method"] == "HEAD" else send)

    return answer


def as_forwarded(scope: Message, proxies: Sequence[Network]) -> Message:
    """The scope with the client's address. Only the named proxies are believed."""
    address = (scope.get("client") or [""])[0]
    if not _is_proxy(address, proxies):
        headers = [pair for pair in scope["headers"] if not pair[0].startswith(b"x-forwarded-")]
        return {**scope, "headers": headers}
    chain = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    # The proxy wrote the last address. Whatever stands before it, the client may have written.
    with suppress(ValueError):
        address = str(ip_address(chain.rpartition(b",")[2].strip().decode("ascii")))
    return {**scope, "client": [address, 0]}


def _is_proxy(address: str, proxies: Sequence[Network]) -> bool:
    with suppress(ValueError):
        return any(ip_address(address) in network for network in proxies)
    return False
