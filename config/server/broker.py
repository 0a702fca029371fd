"""The embedded site's Celery broker: kombu's in-memory one, made to wait instead of polling."""

import threading
from contextlib import suppress
from typing import Any

from kombu.transport import memory

# Each consuming connection's, set when any task is published.
_wakers: set[threading.Event] = set()


class Channel(memory.Channel):
    def basic_publish(self, *args: Any, **kwargs: Any) -> None:
        super().basic_publish(*args, **kwargs)
        for waker in list(_wakers):
            waker.set()


class Transport(memory.Transport):
    Channel = Channel

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._waker = threading.Event()

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        _wakers.add(self._waker)
        self._waker.clear()
        with suppress(TimeoutError):
            super().drain_events(connection, timeout=0)
            return
        self._waker.wait(timeout)
        super().drain_events(connection, timeout=0)
