"""Reading settings from environment variables, with an error that names a bad one."""

import math
import os
from typing import TypeVar

from config.data_folder import StartupError

Number = TypeVar("Number", int, float)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def names(name: str) -> list[str]:
    return [part.strip() for part in text(name).split(",") if part.strip()]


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
