"""Packs cards and hands into integers, to make the play-outs fast.

A hand is a number in base 64 with one digit for each rank, which counts its cards of that rank. A
card is a hand of one, so cards are added and taken away with + and -.
"""

from collections.abc import Iterable

_BASE = 64


def pack_card(rank: int) -> int:
    return int(_BASE ** (rank - 1))


def pack_hand(ranks: Iterable[int]) -> int:
    return sum(map(pack_card, ranks))


def rank_mask(ranks: Iterable[int]) -> int:
    """Return a mask such that `hand & mask` is the hand's cards of these ranks."""
    return pack_hand(set(ranks)) * (_BASE - 1)


def hand_size(hand: int) -> int:
    """Return the number of cards. The digit sum of a number in base 64 is its remainder by 63."""
    return hand % (_BASE - 1)
