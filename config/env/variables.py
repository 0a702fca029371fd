"""Reading settings from environment variables, with an error that names a bad one."""

import math
import os
import re
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from config.env.data_folder import StartupError

Number = TypeVar("Number", int, float)

# Before the commands and Celery have added to them.
AT_START = dict(os.environ)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def names(name: str) -> list[str]:
    return [part.strip() for part in text(name).split(",") if part.strip()]


def origins(name: str) -> list[str]:
    """Addresses with no path, as a browser writes them: in small letters, with no default port."""
    found = [one.lower().removesuffix("/") for one in names(name)]
    if not all(re.fullmatch(r"https?://[-.a-z0-9]+(:[0-9]{1,5})?", one) for one in found):
        raise StartupError(f"{name} must list origins, such as https://push.example.")
    return [one.removesuffix(":443" if one.startswith("https") else ":80") for one in found]


def url(name: str) -> str:
    """Read an address, and check it here: Python's own error would quote a part of its password."""
    with suppress(ValueError):
        parts = urlsplit(text(name))
        for host in parts.netloc.rpartition("@")[2].split(","):
            _ = urlsplit(f"//{host}").port
        if "@" not in parts.path + parts.fragment:
            return text(name)
    raise StartupError(f"{name} is no valid address. A password in it must be percent-encoded.")


def choice(name: str, *allowed: str) -> str:
    """One of the allowed values; the first is the default."""
    value = text(name) or allowed[0]
    if value not in allowed:
        raise StartupError(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value


def address(name: str) -> tuple[str, int] | None:
    """A host and a port. A port alone is on loopback."""
    if not text(name):
        return None
    host, _, port = text(name).rpartition(":")
    if not (port.isdecimal() and 0 < int(port) < 65536):
        raise StartupError(f"{name} must be a port, or a host and a port, such as 127.0.0.1:9100.")
    return host.strip("[]") or "127.0.0.1", int(port)


def positive(name: str, default: Number) -> Number:
    try:
        value = type(default)(text(name) or default)
    except ValueError:
        value = type(default)(0)
    if not (value > 0 and math.isfinite(value)):
        raise StartupError(f"{name} must be a number above 0, such as {default}.")
    return value


def time_zone(name: str, default: str) -> ZoneInfo:
    try:
        return ZoneInfo(text(name) or default)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        message = f"{name} must be a time zone such as {default}, not {text(name)!r}."
        raise StartupError(message) from None
