"""Judges each card by playing out one lap of the table, with guesses at the other hands.

Seats are counted from the bot's own here, so it is seat 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.bots.bot import State

# How often another player is taken to play any card, and not by the rule of thumb.
WILDNESS = 0.5

# A seat's chance of winning falls with its distance from the end, counted in cards, as
# (distance + HEAD_START) ** -STEEPNESS. These numbers were tuned on simulated matches.
HEAD_START = 1.5
STEEPNESS = 7.5
SURE_RANK = 18  # a card this high is as good as through
LOWEST_BURDEN = 1.2  # what a 2 in the hand counts as
SURE_BURDEN = -0.1  # and a sure card, which also stops others

_BURDEN = [
    LOWEST_BURDEN
    - (LOWEST_BURDEN - SURE_BURDEN) * min(1, max(0, rank - 2) / (SURE_RANK - 2)) ** 0.85
    for rank in range(21)
]

Table = list[int]  # 0 where no card lies
Guess = tuple[list[int], bool]  # a seat's cards in no order, and whether it plays wildly


@dataclass(frozen=True)
class Prospect:
    card: int
    wins: float
    pushed: float  # the chance that the card goes through


def prospects(state: State, unseen: Sequence[int], guesses: int, lot: Random) -> list[Prospect]:
    """One for each rank in the hand. All are tried on the same guesses, which evens out luck."""
    view, seat = state["view"], state["seat"]
    order = [*range(seat, len(view["hands"])), *range(seat)]
    table = [view["table"][owner] or 0 for owner in order]
    left = [len(view["hands"][owner]) + bool(view["table"][owner]) for owner in order]
    hand = view["hands"][seat]
    fresh = sum(_BURDEN[card] for card in unseen) / len(unseen)
    worlds = [_guess(unseen, left[1:], lot) for _ in range(guesses)]
    found = []
    for card in dict.fromkeys(hand):
        kept = sum(_BURDEN[held] for held in hand) - _BURDEN[card]
        wins = pushed = 0.0
        for world in worlds:
            after = _lap(card, table.copy(), left.copy(), world)
            through = after[0] < left[0]
            wins += _chance_of_winning(after, kept if through else kept + fresh)
            pushed += through
        found.append(Prospect(card, wins / guesses, pushed / guesses))
    return found


def rule_of_thumb(hand: Sequence[int], table: Sequence[int | None]) -> int:
    """The card that joins the strongest force, or else the lowest."""
    best, strongest = 0, 0
    for card in hand:
        if card in table and (strength := card * (table.count(card) + 1)) > strongest:
            best, strongest = card, strength
    return best or min(hand)


def _guess(unseen: Sequence[int], sizes: Sequence[int], lot: Random) -> list[Guess]:
    """A seat with a card on the table gets one card more: what it would draw if flushed."""
    needed = sum(sizes)
    cards = lot.sample(unseen, min(needed, len(unseen)))
    cards += lot.choices(unseen, k=needed - len(cards))
    world, top = [], 0
    for size in sizes:
        world.append((cards[top : top + size], lot.random() < WILDNESS))
        top += size
    return world


def _lap(card: int, table: Table, left: list[int], world: Sequence[Guess]) -> list[int]:
    """Each seat's cards left when the turn is back at seat 0, or the match is over."""
    seats = len(table)
    for seat in range(seats):
        if seat:
            hand, wild = world[seat - 1]
            card = hand[0] if wild else rule_of_thumb(hand[: left[seat]], table)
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
    own = _pull(own_distance)
    return own / (own + sum([_PULLS[cards] for cards in left[1:]]))


def _pull(distance: float) -> float:
    return float((distance + HEAD_START) ** -STEEPNESS)


_PULLS = [_pull(cards) for cards in range(7)]
