"""Samples deals of the hidden cards that agree with what the seat has seen."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random

from games.bots.bot import State
from games.bots.svalta_rav.counting import CardCounter
from games.bots.svalta_rav.packing import pack_card, pack_hand, rank_mask
from games.engine.svalta_rav.cards import RANK

# Swaps tried for each unseen card before the first sample, and between two samples.
FIRST_SWAPS = 20
LATER_SWAPS = 0.7


def sample_hidden_cards(
    state: State, counter: CardCounter, rng: Random
) -> Iterator[tuple[list[int], list[int]]]:
    """Yield endless samples of every seat's hand and the stock, packed.

    The unseen cards are shuffled, and random pairs are swapped unless that puts more cards where
    their rank is ruled out. The deal soon fits what is known, and then wanders among those that do.
    """
    view, seat = state["view"], state["seat"]
    own = pack_hand(RANK[card] for card in view["hands"][seat])
    cards = [pack_card(rank) for rank in counter.unseen(view["hands"][seat]).elements()]
    rng.shuffle(cards)
    hidden = [[] if owner == seat else hand for owner, hand in enumerate(counter.ruled_out)]
    bans = [rank_mask(ranks) for hand in hidden for ranks in hand]
    held = len(bans)
    bans += [0] * (len(cards) - held)
    spans = list(pairwise(accumulate(map(len, hidden), initial=0)))
    _swap_cards(cards, bans, FIRST_SWAPS * len(cards), rng)
    while True:
        hands = [sum(cards[start:end]) for start, end in spans]
        hands[seat] = own
        yield hands, cards[held : held + view["stock"]]
        _swap_cards(cards, bans, 1 + int(LATER_SWAPS * len(cards)), rng)


def _swap_cards(cards: list[int], bans: list[int], tries: int, rng: Random) -> None:
    size, random = len(cards), rng.random
    for _ in range(tries):
        here, there = int(random() * size), int(random() * size)
        one, other, ban, other_ban = cards[here], cards[there], bans[here], bans[there]
        breaks = (other & ban > 0) + (one & other_ban > 0)
        if not breaks or breaks <= (one & ban > 0) + (other & other_ban > 0):
            cards[here], cards[there] = other, one
