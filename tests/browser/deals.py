"""Gives a table that has not started a secret whose first deal suits a test."""

import contextlib
import itertools
import sqlite3

from games.engine.fox.cards import DECK, HAND_SIZE
from games.engine.seal import sealed_dealer


def dealer(secret, seats):
    return sealed_dealer(secret.hex(), [None] * seats)


class Deal:
    def __init__(self, secret, seats):
        self.secret = secret
        cards = dealer(secret, seats).shuffle(0, DECK)
        self.hands = [cards[seat * HAND_SIZE :][:HAND_SIZE] for seat in range(seats)]
        self.stock = cards[seats * HAND_SIZE :]


def find_deal(seats, suits):
    """The first deal that seat 0 starts and that `suits` accepts."""
    secrets = (number.to_bytes(32, "big") for number in itertools.count())
    started = (secret for secret in secrets if dealer(secret, seats).first_seat(seats) == 0)
    return next(filter(suits, (Deal(secret, seats) for secret in started)))


def stack_the_deck(site, table_id, deal):
    with contextlib.closing(sqlite3.connect(site.data / "ravspel.sqlite3", timeout=20)) as db, db:
        query = "UPDATE tables_table SET secret = ? WHERE id = ?"
        assert db.execute(query, (deal.secret.hex(), table_id)).rowcount == 1
        # The pages' own values would change the deal.
        db.execute(
            f"CREATE TRIGGER stacked_{table_id} BEFORE UPDATE OF seal_value ON tables_seat "
            f"WHEN NEW.table_id = '{table_id}' AND NEW.seal_value != '' "
            "BEGIN SELECT RAISE(IGNORE); END"
        )


def plain(deal):
    """The first two cards drawn differ, have no power and match no card in any hand."""
    held = {card for hand in deal.hands for card in hand}
    first, second = deal.stock[:2]
    return first != second and max(first, second) < 7 and not held & {first, second, 15}


def matching(deal):
    """The first card drawn has no power. Seats 0 and 1 have its match in slot 0, not in slot 1."""
    target = deal.stock[0]
    return target < 7 and all(hand[0] == target != hand[1] for hand in deal.hands[:2])


def drawing(card):
    return lambda deal: deal.stock[0] == card
