"""Measuring a socket's lag with pings. A throw is held for less, the longer it is."""

import time
from collections import deque

# Often at first, and then seldom: a ping and its answer cost a third as much as a move.
PING_SECONDS = (0.2, 0.2, 0.6, 4, 5, 5, 10, 10, 10, 15, 30, 60)
_KEPT = 12  # a busy server adds to most of them, and the lowest should be free of that


class RoundTrips:
    def __init__(self) -> None:
        self._count = 0
        self._sent: dict[int, float] = {}
        self._recent: deque[float] = deque(maxlen=_KEPT)

    def ping(self) -> int:
        """Note that a ping is being sent, and return its number."""
        self._count += 1
        self._sent.pop(self._count - _KEPT, None)
        self._sent[self._count] = time.monotonic()
        return self._count

    def pong(self, number: object) -> None:
        if isinstance(number, int) and (sent := self._sent.pop(number, None)) is not None:
            self._recent.append(time.monotonic() - sent)

    @property
    def lowest(self) -> float:
        return min(self._recent, default=0)
