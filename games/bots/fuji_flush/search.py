"""Monte Carlo search for Fuji Flush: plays out one lap after each card, on sampled hands.

Seats are counted from the bot's own here, so it is seat 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.bots.bot import State

# How often another player is assumed to play any card, and not `join_or_shed`.
RANDOM_PLAY_CHANCE = 0.5

# A seat's chance of winning falls with its distance from the end, counted in cards, as
# (distance + HEAD_START) ** -STEEPNESS. These numbers were tuned on simulated matches.
HEAD_START = 1.5
STEEPNESS = 7.5
SURE_RANK = 18  # a card this high is almost sure to be pushed through
LOWEST_DISTANCE = 1.2  # the distance that a 2 in the hand adds
SURE_DISTANCE = -0.1  # that of a sure card: below 0, because it also flushes others

DISTANCE = [
    LOWEST_DISTANCE
    - (LOWEST_DISTANCE - SURE_DISTANCE) * min(1, max(0, rank - 2) / (SURE_RANK - 2)) ** 0.85
    for rank in range(21)
]

Table = list[int]  # 0 where no card lies
SampledHand = tuple[list[int], bool]  # a seat's cards in no order, and whether it plays at random


@dataclass(frozen=True)
class CardResult:
    card: int
    win_chance: float
    push_chance: float


def evaluate_cards(
    state: State, unseen: Sequence[int], samples: int, rng: Random
) -> list[CardResult]:
    """Return a result for each rank in the hand. All use the same samples, to even out luck."""
    view, seat = state["view"], state["seat"]
    order = [*range(seat, len(view["hands"])), *range(seat)]
    table = [view["table"][owner] or 0 for owner in order]
    left = [len(view["hands"][owner]) + bool(view["table"][owner]) for owner in order]
    hand = view["hands"][seat]
    drawn = sum(DISTANCE[card] for card in unseen) / len(unseen)
    deals = [_sample_hands(unseen, left[1:], rng) for _ in range(samples)]
    results = []
    for card in dict.fromkeys(hand):
        kept = sum(DISTANCE[held] for held in hand) - DISTANCE[card]
        wins = pushed = 0.0
        for hands in deals:
            after = _play_lap(card, table.copy(), left.copy(), hands)
            through = after[0] < left[0]
            wins += _chance_of_winning(after, kept if through else kept + drawn)
            pushed += through
        results.append(CardResult(card, wins / samples, pushed / samples))
    return results


def join_or_shed(hand: Sequence[int], table: Sequence[int | None]) -> int:
    """Return the card that joins the strongest force, or else the lowest card."""
    best, strongest = 0, 0
    for card in hand:
        if card in table and (strength := card * (table.count(card) + 1)) > strongest:
            best, strongest = card, strength
    return best or min(hand)


def _sample_hands(unseen: Sequence[int], sizes: Sequence[int], rng: Random) -> list[SampledHand]:
    """Deal the other seats random hands from the unseen cards.

    The size for a seat with a card on the table includes the card that it would draw if flushed.
    """
    needed = sum(sizes)
    cards = rng.sample(unseen, min(needed, len(unseen)))
    cards += rng.choices(unseen, k=needed - len(cards))
    hands, top = [], 0
    for size in sizes:
        hands.append((cards[top : top + size], rng.random() < RANDOM_PLAY_CHANCE))
        top += size
    return hands


def _play_lap(card: int, table: Table, left: list[int], hands: Sequence[SampledHand]) -> list[int]:
    """Play until seat 0's next turn or the match's end, and return each seat's cards left."""
    seats = len(table)
    for seat in range(seats):
        if seat:
            hand, at_random = hands[seat - 1]
            card = hand[0] if at_random else join_or_shed(hand[: left[seat]], table)
        table[seat] = card
        strength = card * table.count(card)
        table = [
            other if not other or other * table.count(other) >= strength else 0 for other in table
        ]
        if pushed := table[(seat + 1) % seats]:
            for owner, other in enumerate(table):
                if other == pushed:
                    table[owner] = 0
                    left[owner] -= 1
            if 0 in left:
                break
    return left


def _chance_of_winning(left: Sequence[int], own_distance: float) -> float:
    if winners := left.count(0):
        return 0 if left[0] else 1 / winners
    own = _win_weight(own_distance)
    return own / (own + sum([_WIN_WEIGHTS[cards] for cards in left[1:]]))


def _win_weight(distance: float) -> float:
    return float((distance + HEAD_START) ** -STEEPNESS)


_WIN_WEIGHTS = [_win_weight(cards) for cards in range(7)]
