"""Reading `RAVSPEL_URL`, the address that people reach the site by."""

import re
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import urlsplit

import idna

from config.env import variables
from config.env.data_folder import StartupError

_DEFAULT_PORTS = {"http": 80, "https": 443}
# A browser reads a host that ends like this as an IPv4 address, also `127.1`.
_ENDS_IN_A_NUMBER = re.compile(r"(^|\.)(\d+|0x[0-9a-f]*)$")


def public_url() -> str:
    """The address as a browser writes it in `Origin`, or "" if none is set.

    One that cannot work stops the start. The message never repeats it, as it may hold a password.
    """
    if not (written := variables.text("RAVSPEL_URL")):
        return ""
    if not written.isprintable() or " " in written:
        raise _refusal("has a blank in it")
    if "@" in written:
        raise _refusal("cannot have a user or a password")
    scheme, _, rest = written.partition("://")
    if (scheme := scheme.lower()) not in _DEFAULT_PORTS:
        raise _refusal("must begin with https:// or http://")
    if re.search(r"[/\\?#]", rest := rest.rstrip("/")):
        raise _refusal("cannot have a path, a ? or a #, since the site needs a host of its own")
    if not (found := re.fullmatch(r"(\[.*\]|[^:]*)(?::([0-9]{1,5}))?", rest)):
        raise _refusal("has no valid host and port")
    if not 0 < (port := int(found[2] or _DEFAULT_PORTS[scheme])) < 65536:
        raise _refusal("must have a port from 1 to 65535")
    try:
        host = _normal_host(found[1])
    except ValueError:
        raise _refusal("has no valid host name or IP address") from None
    return f"{scheme}://{host}" + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")


def host_of(url: str) -> str:
    """The host of what `public_url` returned, as `ALLOWED_HOSTS` wants it: IPv6 in brackets."""
    return re.sub(r":\d+$", "", urlsplit(url).netloc)


def port_of(url: str) -> int:
    parts = urlsplit(url)
    return parts.port or _DEFAULT_PORTS[parts.scheme]


def _normal_host(host: str) -> str:
    """The host in small ASCII letters. Raises ValueError if no browser could open it."""
    if host.startswith("["):
        address = IPv6Address(host[1:].removesuffix("]"))
        if address.is_unspecified or address.scope_id or address.ipv4_mapped:
            raise ValueError(host)
        return f"[{address.compressed}]"
    # Python's own codec follows older rules than browsers do, and makes ß an ss.
    name = host.lower() if host.isascii() else idna.encode(host, uts46=True).decode()
    name = name.removesuffix(".")
    if len(name) > 253 or not all(re.fullmatch("[-a-z0-9]{1,63}", one) for one in name.split(".")):
        raise ValueError(host)
    if _ENDS_IN_A_NUMBER.search(name) and IPv4Address(name).is_unspecified:
        raise ValueError(host)
    return name


def _refusal(fault: str) -> StartupError:
    return StartupError(f"RAVSPEL_URL {fault}. Write it like https://cards.example.")
