"""The two decks of 90 cards, and what cards on the table are worth."""

from collections import Counter
from collections.abc import Mapping, Sequence

# fmt: off
_COUNTS = {
    "swedish": {2: 16, 3: 12, 4: 10, 5: 9, 6: 8, 7: 7, 8: 6, 9: 5, 11: 5, 12: 4, 14: 3, 15: 2,
                16: 2, 20: 1},
    "published": {2: 16, 3: 12, 4: 9, 5: 8, 6: 6, 7: 6, 8: 5, 9: 4, 10: 4, 11: 4, 12: 3, 13: 3,
                  14: 3, 15: 2, 16: 1, 17: 1, 18: 1, 19: 1, 20: 1},
}
# fmt: on
DECKS: Mapping[str, tuple[int, ...]] = {
    name: tuple(Counter(counts).elements()) for name, counts in _COUNTS.items()
}


def hand_size(seats: int) -> int:
    return 5 if seats >= 7 else 6


def worth(table: Sequence[int | None], rank: int) -> int:
    """Cards of one rank join forces: each is worth their sum."""
    return rank * table.count(rank)


def flushed_by(table: Sequence[int | None], rank: int) -> list[int]:
    """The seats whose cards go if a card of this rank is added to the table."""
    strength = worth(table, rank) + rank
    return [
        seat
        for seat, card in enumerate(table)
        if card is not None and card != rank and worth(table, card) < strength
    ]
