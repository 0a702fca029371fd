"""Cards and hands as integers, since the play-outs live on their speed.

A hand is a number in base 64 with one digit for each rank, which counts its cards of that rank.
A card is a hand of one, so cards are added and taken away with + and -.
"""

from collections.abc import Iterable

_BASE = 64


def pack_card(rank: int) -> int:
    return int(_BASE ** (rank - 1))


def pack_hand(ranks: Iterable[int]) -> int:
    return sum(map(pack_card, ranks))


def rank_mask(ranks: Iterable[int]) -> int:
    """`hand & mask` is the hand's cards of these ranks."""
    return pack_hand(set(ranks)) * (_BASE - 1)


def hand_size(hand: int) -> int:
    """The sum of the digits, by casting out 63s."""
    return hand % (_BASE - 1)
