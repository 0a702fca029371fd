"""Shuffles that derive from a secret, by a method that does not depend on Python's version.

Stored matches are rebuilt with it, so it must never change.
"""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count

from games.engine.game import CardT

_WORD = 2**32


class SecretDealer:
    """Gives every shuffle of a match, and its first seat, from one secret."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def shuffle(self, number: int, cards: Sequence[CardT]) -> tuple[CardT, ...]:
        """Fisher-Yates from the last card down, starting from the cards in sorted order."""
        words = self._words(f"shuffle {number}")
        order = sorted(cards)
        for last in range(len(order) - 1, 0, -1):
            chosen = _below(last + 1, words)
            order[last], order[chosen] = order[chosen], order[last]
        return tuple(order)

    def first_seat(self, seats: int) -> int:
        return _below(seats, self._words("first seat"))

    def number(self, purpose: str) -> int:
        """A 32-bit number for another use, which tells nothing of the shuffles."""
        return next(self._words(f"number {purpose}"))

    def _words(self, label: str) -> Iterator[int]:
        for block in count():
            digest = hmac.digest(self._secret, f"{label}/{block}".encode(), hashlib.sha256)
            for start in range(0, len(digest), 4):
                yield int.from_bytes(digest[start : start + 4], "big")


def _below(bound: int, words: Iterator[int]) -> int:
    """An even choice from range(bound): words that would favour the low numbers are passed over."""
    limit = _WORD - _WORD % bound
    return next(word for word in words if word < limit) % bound
