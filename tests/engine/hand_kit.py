"""What the property tests must know about a game whose cards are held in the hand."""

from msgspec.structs import replace


def pick(match, lot):
    return lot.choice(match.legal(match.position.turn))


def as_listed(move):
    return move


def disguise(before, match, seat, lot):
    """The match with the stock and the other seats' cards shuffled among themselves."""
    position = match.position
    pool = [card for owner, hand in enumerate(position.hands) if owner != seat for card in hand]
    pool += position.stock
    lot.shuffle(pool)
    hands = tuple(
        hand if owner == seat else tuple(pool.pop() for _ in hand)
        for owner, hand in enumerate(position.hands)
    )
    return replace(match, position=replace(position, hands=hands, stock=tuple(pool)))
