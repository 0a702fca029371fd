"""Plays out a round quickly on packed hands. A test checks it against the engine."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.bots.svalta_rav.packing import hand_size, pack_card, rank_mask
from games.engine.svalta_rav.cards import ACE, DRAWS_CAUSED, EIGHT, KING, neighbours


class CardEffect(NamedTuple):
    """What a card does when it is played."""

    draws: int
    step: int  # seats from its player to the next
    fits: int  # the mask of the ranks that fit it
    low: int  # the two cards that fit, or the only one twice
    high: int
    low_mask: int  # and their masks
    high_mask: int


@cache
def card_effects(*, ace_wraps: bool, eight_skips: bool) -> dict[int, CardEffect]:
    """Return the effect of each packed card under these options."""
    found = {}
    for rank in range(ACE, KING + 1):
        fits = neighbours(rank, ace_wraps=ace_wraps)
        low, high = min(fits), max(fits)
        found[pack_card(rank)] = CardEffect(
            DRAWS_CAUSED.get(rank, 0),
            2 if rank == EIGHT and eight_skips else 1,
            rank_mask(fits),
            pack_card(low),
            pack_card(high),
            rank_mask([low]),
            rank_mask([high]),
        )
    return found


def play_out(
    effects: dict[int, CardEffect],
    hands: list[int],
    stock: list[int],
    seat: int,
    card: int,
    biases: Sequence[int],
) -> tuple[int, ...]:
    """Return how many cards each seat ends the round with, if `seat` plays `card` now.

    The stock's top card is last. A seat with a choice plays the higher rank if its count of that
    rank, less its count of the lower, is at least its bias.
    """
    hands, stock, seats = hands.copy(), stock.copy(), len(hands)
    while True:
        hands[seat] -= card
        draws, step, fits, low, high, low_mask, high_mask = effects[card]
        player, seat = seat, (seat + step) % seats
        while draws and stock:
            hands[seat] += stock.pop()
            draws -= 1
        if not hands[player]:
            return tuple(map(hand_size, hands))
        passes = 0
        while not (hand := hands[seat]) & fits:
            if stock:
                hands[seat] = hand = hand + stock.pop()
                if hand & fits:
                    break
            elif (passes := passes + 1) == seats:
                return tuple(map(hand_size, hands))
            seat = (seat + 1) % seats
        if not hand & low_mask:
            card = high
        elif not hand & high_mask:
            card = low
        else:
            card = (
                high
                if (hand & high_mask) // high - (hand & low_mask) // low >= biases[seat]
                else low
            )
