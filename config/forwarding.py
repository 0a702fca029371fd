"""Who a request is from, when a proxy stands between."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

from config.body_limit import Message
from config.production import Network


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
    try:
        peer = ip_address(address)
    except ValueError:
        return False
    return any(peer in network for network in proxies)
