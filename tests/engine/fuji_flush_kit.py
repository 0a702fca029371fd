"""What the property tests must know about Fuji Flush."""

from games.engine.fuji_flush.rules import Play
from tests.engine.hand_kit import as_listed, disguise, pick  # noqa: F401

COUNTS_FROM_TWO = {
    "swedish": [16, 12, 10, 9, 8, 7, 6, 5, 0, 5, 4, 0, 3, 2, 2, 0, 0, 0, 1],
    "published": [16, 12, 9, 8, 6, 6, 5, 4, 4, 4, 3, 3, 3, 2, 1, 1, 1, 1, 1],
}


def deck(setup):
    counts = COUNTS_FROM_TWO[setup.options["deck"]]
    return [rank for rank, count in enumerate(counts, 2) for _ in range(count)]


def cards(position):
    held = [card for hand in position.hands for card in hand]
    return [*held, *filter(None, position.table), *position.stock, *position.discards]


def attempts(match, seat, lot):
    return [Play(seat, card) for card in range(22)]


def turns_up_a_card(match, move):
    return False
