"""Guesses at the hidden cards that agree with what the seat has seen."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random

from games.bots.bot import State
from games.bots.svalta_rav.counting import Count
from games.bots.svalta_rav.packing import card_of, hand_of, mask_of
from games.engine.svalta_rav.cards import RANK

# Trades tried for each unseen card before the first guess, and between two guesses.
FIRST_TRADES = 20
LATER_TRADES = 0.7


def guess_cards(state: State, count: Count, lot: Random) -> Iterator[tuple[list[int], list[int]]]:
    """Every seat's hand and the stock, packed, again and again.

    The unseen cards are laid out by lot, and pairs of them trade places unless that breaks more of
    what is ruled out. So the layout soon breaks nothing, and then wanders among those that fit.
    """
    view, seat = state["view"], state["seat"]
    own = hand_of(RANK[card] for card in view["hands"][seat])
    cards = [card_of(rank) for rank in count.unseen(view["hands"][seat]).elements()]
    lot.shuffle(cards)
    hidden = [[] if owner == seat else hand for owner, hand in enumerate(count.ruled_out)]
    bans = [mask_of(ranks) for hand in hidden for ranks in hand]
    held = len(bans)
    bans += [0] * (len(cards) - held)
    spans = list(pairwise(accumulate(map(len, hidden), initial=0)))
    _trade(cards, bans, FIRST_TRADES * len(cards), lot)
    while True:
        hands = [sum(cards[start:end]) for start, end in spans]
        hands[seat] = own
        yield hands, cards[held : held + view["stock"]]
        _trade(cards, bans, 1 + int(LATER_TRADES * len(cards)), lot)


def _trade(cards: list[int], bans: list[int], tries: int, lot: Random) -> None:
    size, random = len(cards), lot.random
    for _ in range(tries):
        here, there = int(random() * size), int(random() * size)
        one, other, ban, other_ban = cards[here], cards[there], bans[here], bans[there]
        breaks = (other & ban > 0) + (one & other_ban > 0)
        if not breaks or breaks <= (one & ban > 0) + (other & other_ban > 0):
            cards[here], cards[there] = other, one
