"""For games where a seat holds its cards in the hand: it sees its own, and counts the others'."""

from collections.abc import Sequence

from games.engine.events import Card, Place
from games.engine.game import HIDDEN, CardT
from games.engine.refusal import Refusal, gettext_noop


def hand_of(seat: int) -> Place:
    return Place("hand", seat)


def hands_seen_by(
    seat: int | None, hands: Sequence[Sequence[Card]], *, in_round: bool
) -> list[list[Card]]:
    """Once the round is over, all show."""
    return [
        list(hand) if owner == seat or not in_round else [HIDDEN] * len(hand)
        for owner, hand in enumerate(hands)
    ]


def without(hand: Sequence[CardT], card: CardT) -> tuple[CardT, ...]:
    if card not in hand:
        raise Refusal("not_in_hand", gettext_noop("You do not have that card."))
    left = list(hand)
    left.remove(card)
    return tuple(left)
