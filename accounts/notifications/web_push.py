"""Encrypting pushes and posting them, side by side on a thread of their own.

No worker waits for an answer, and each push service has its own connections, so one that hangs
delays nothing else. Import this only when there is something to send: its libraries load slowly.
"""

import asyncio
import contextvars
import hashlib
import threading
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache, lru_cache
from typing import NamedTuple

import aiohttp
import msgspec
from django.utils import timezone
from py_vapid import Vapid
from pywebpush import WebPusher

from accounts.models import Push
from accounts.notifications.push_services import contact, private_key, service_of
from common.database import DatabaseThreads
from common.live.loops import spawn

TIMEOUT_SECONDS = 10  # for all of it, the wait for a free connection too
_CONNECTIONS_TO_A_SERVICE = 100
# A message can have 4 kB, and a letter takes up to 4 bytes.
_TITLE_LENGTH, _BODY_LENGTH = 120, 400


class Answer(NamedTuple):
    push: Push
    status: int | None  # None if the service could not be reached, or took too long
    retry_after: float = 0


Store = Callable[[list[Answer]], None]

_database = DatabaseThreads("pushes", 1)
_starting = threading.Lock()


def post_in_background(pushes: list[Push], store: Store) -> None:
    """Return at once. `store` is called with the answers as they come, on a database thread."""
    with _starting:
        loop = _sending_loop()
    loop.call_soon_threadsafe(
        lambda: spawn(_post_all(pushes, store)), context=contextvars.Context()
    )


@cache
def _sending_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="web-push", daemon=True).start()
    return loop


async def _post_all(pushes: list[Push], store: Store) -> None:
    async with new_client() as client:
        posting = {asyncio.create_task(post(client, push)) for push in pushes}
        while posting:
            answered, posting = await asyncio.wait(posting, return_when=asyncio.FIRST_COMPLETED)
            await _database.run(store, [task.result() for task in answered])


def new_client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, limit_per_host=_CONNECTIONS_TO_A_SERVICE),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


async def post(client: aiohttp.ClientSession, push: Push) -> Answer:
    """Post one push. pywebpush's own sending would follow a redirect to any address."""
    told, to = push.notification, push.subscription
    payload = {
        "title": told.title[:_TITLE_LENGTH],
        "body": told.body[:_BODY_LENGTH],
        "url": told.url,
    }
    pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
    headers = {
        **_signature(service_of(to.endpoint), int(time.time()) // 3600),
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(1, int((told.expires_at - timezone.now()).total_seconds()))),
        "Urgency": "high",
        # While the device is off, its service keeps only the latest of one topic.
        "Topic": urlsafe_b64encode(hashlib.sha256(told.url.encode()).digest()[:24]).decode(),
    }
    body = pusher.encode(msgspec.json.encode(payload))["body"]
    try:
        async with client.post(
            to.endpoint, data=body, headers=headers, allow_redirects=False
        ) as sent:
            return Answer(push, sent.status, _seconds(sent.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, OSError, ValueError):
        return Answer(push, None)


@lru_cache(64)
def _signature(service: str | None, hour: int) -> dict[str, str]:
    """The header that names the site. Apple asks for no more than one new signature an hour."""
    claims = {"aud": service, "sub": contact(), "exp": (hour + 12) * 3600}
    return dict(Vapid(private_key(), conf={"no-strict": True}).sign(claims))


def _seconds(retry_after: str) -> float:
    with suppress(ValueError):
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
