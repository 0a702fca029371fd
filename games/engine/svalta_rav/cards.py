"""The 52 cards, written as rank and suit: "AC", "10H"."""

from collections.abc import Iterable

ACE, EIGHT, KING = 1, 8, 13
HAND_SIZE = 7
DRAWS_CAUSED = {11: 2, 12: 3, 13: 4}

_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
RANK = {f"{name}{suit}": rank for rank, name in enumerate(_RANKS, ACE) for suit in "CDHS"}
DECK = tuple(RANK)
_ORDER = {card: place for place, card in enumerate(DECK)}


def neighbours(rank: int, *, ace_wraps: bool) -> tuple[int, ...]:
    """The ranks that fit on a fox of this rank."""
    if rank == ACE:
        return (KING, 2) if ace_wraps else (2,)
    if rank == KING:
        return (12, ACE) if ace_wraps else (12,)
    return rank - 1, rank + 1


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=_ORDER.__getitem__))
