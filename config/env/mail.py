"""The mail server, from RAVSPEL_MAIL_URL."""

from typing import Any
from urllib.parse import unquote, urlsplit

from config.env.data_folder import StartupError

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
_EXAMPLE = "RAVSPEL_MAIL_URL must be such as smtp+tls://user:password@mail.example:587."


def mail_server(url: str) -> dict[str, Any]:
    """The arguments of Django's SMTP backend."""
    try:
        parts = urlsplit(url)
        port = parts.port or _PORTS[parts.scheme]
    except (ValueError, KeyError):
        raise StartupError(_EXAMPLE) from None
    if parts.scheme not in _PORTS or not parts.hostname:
        raise StartupError(_EXAMPLE)
    return {
        "host": parts.hostname,
        "port": port,
        "username": unquote(parts.username or ""),
        "password": unquote(parts.password or ""),
        "use_tls": parts.scheme == "smtp+tls",
        "use_ssl": parts.scheme == "smtp+ssl",
        "timeout": 15,
    }
