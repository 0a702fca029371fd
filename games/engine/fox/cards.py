"""The deck, and the powers of its cards."""

SHEEP = 15
DECK = (-1, -1, 0, 0, 0, *(number for number in range(1, 13) for _ in range(4)), SHEEP)

HAND_SIZE = 4
NEAR_SLOTS = (2, 3)

PEEK_OWN = (7, 8)
PEEK_OTHER = (9, 10)
SWAP = 11
PEEK_AND_SWAP = 12
POWERS = (*PEEK_OWN, *PEEK_OTHER, SWAP, PEEK_AND_SWAP)
