"""Cards and hands as integers, since the play-outs live on their speed.

A hand is a number in base 64 with one digit for each rank, which counts its cards of that rank.
A card is a hand of one, so cards are added and taken away with + and -.
"""

from collections.abc import Iterable

_BASE = 64


def card_of(rank: int) -> int:
    return int(_BASE ** (rank - 1))


def hand_of(ranks: Iterable[int]) -> int:
    return sum(map(card_of, ranks))


def mask_of(ranks: Iterable[int]) -> int:
    """`hand & mask` is the hand's cards of these ranks."""
    return hand_of(set(ranks)) * (_BASE - 1)


def size_of(hand: int) -> int:
    """The sum of the digits, by casting out 63s."""
    return hand % (_BASE - 1)
