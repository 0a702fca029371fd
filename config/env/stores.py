"""The settings for the database, Redis and the mail server, from their addresses."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ

from config.env.data_folder import StartupError, database_file


def database(url: str, folder: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": database_file(folder),
            "CONN_MAX_AGE": None,  # opening one costs more than most requests do
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # On macOS a plain fsync leaves the data in the drive's cache.
                "init_command": "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise StartupError("DATABASE_URL must begin with postgres://, or be left out.")
    settings: dict[str, Any] = environ.Env.db_url_config(url)
    settings["CONN_HEALTH_CHECKS"] = True
    settings["OPTIONS"] = {
        "connect_timeout": 5,
        # By this a restore sees that another process of the site is running.
        "application_name": f"ravspel-{secrets.token_hex(4)}",
        "pool": {"min_size": 1, "max_size": 20, "timeout": 5, "reconnect_timeout": 2},
        **settings.get("OPTIONS", {}),
    }
    return settings


def redis_database(url: str, number: int) -> str:
    """The URL for one of Redis's uses. A URL that names a database keeps them all inside it."""
    parts = urlsplit(url)
    if parts.scheme not in ("redis", "rediss"):
        raise StartupError("REDIS_URL must begin with redis:// or rediss://, or be left out.")
    return url if parts.path.strip("/") else parts._replace(path=f"/{number}").geturl()


def cache(url: str) -> dict[str, Any]:
    """The cache's settings. It counts log-ins and sign-ups, so all servers must share it."""
    if not url:
        backend = "django.core.cache.backends.locmem.LocMemCache"
        return {"BACKEND": backend, "OPTIONS": {"MAX_ENTRIES": 100_000}}
    return {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": redis_database(url, 3),
        "OPTIONS": {"socket_connect_timeout": 2, "socket_timeout": 2},
    }


def fragment_cache(*, is_on: bool) -> dict[str, Any]:
    backend = "locmem.LocMemCache" if is_on else "dummy.DummyCache"
    return {"BACKEND": f"django.core.cache.backends.{backend}", "LOCATION": "fragments"}


def channel_layer(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}
    url = redis_database(url, 0)
    return {
        # The queueing Redis layer drops messages silently past 100 a process.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Redis shares its pub/sub channels between databases, so two sites need a prefix each.
        "CONFIG": {"hosts": [url], "prefix": f"ravspel{urlsplit(url).path}"},
    }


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
