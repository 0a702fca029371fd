"""The values of FOX!'s `hard` bot. `python -m benchmarks.training` learns `weights.json`."""

from collections.abc import Sequence
from operator import mul
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("weights.json")


class Weights(msgspec.Struct, frozen=True):
    """They are in points, unless a comment says otherwise. Training starts from the defaults."""

    # A hand's value. Most of these are scaled by how much of the round is likely to be left.
    improvable_share: float = 0.4  # of a card's points above `low_card`, that later turns take off
    low_card: float = 5.3
    unseen_card_cost: float = 6.5  # of holding a card that one has not seen
    exposed_cost: float = 2.4  # of holding a 0 that another seat knows, and may throw in or take
    feeding_cost: float = 0.3  # the share of what the next seat gains from a low discard
    peek_other_value: float = 1.5  # of seeing another seat's card
    half_value_turns: float = 0.5  # with this many turns left, the scaled values count half
    careless_turns: float = 1.0  # what is added to that at a careless table
    throw_chance: float = 0.45  # the chance of getting a planned throw in
    souring_cost: float = 2.8  # of souring the pile for a careless seat, which may then call
    harm_share: float = 0.75  # how much the other seats' points count beside its own

    # The other seats
    middling_score: float = 22  # a score that is as likely from a careful seat as from a careless
    careless_call_chance: float = 0.21  # the chance that a careless seat calls, at each turn
    rival_shed_share: float = 0.17  # the share of its sum that a careful seat sheds in a lap
    later_lap_share: float = 0.85  # how likely a later lap is to be completed, beside the next
    spread: float = 0.9  # the true variance of a rival's sum, beside that of its cards' odds

    # The match
    halving_share: float = 0.55  # how much of a halving's value is played for
    halving_reach: float = 0.35  # scales the chance of reaching the right sum in later turns
    keep_sum_chance: float = 0.8  # the chance of holding a sum until somebody calls
    exposed_chance: float = 0.3  # the chance of losing a card that another seat knows, before that
    later_halving_chance: float = 0.23  # the chance of halving in a later round, given time to try
    round_edge: float = 1.5  # what the bot gains on a careful seat in a round
    round_deviation: float = 18  # the standard deviation of that gain

    # Fitted by regression, with one number for each of the signs that the code lists: a rival's sum
    # less its cards' means, the log odds that it calls, and what the bot gains by calling.
    sum_error: tuple[float, ...] = (0.9, 0, 0, 0.1, 0.2, -1, -0.7)
    call_odds: tuple[float, ...] = (-2.8, 0.5, -0.5, -2, -0.7, 0.7, 1.3, 0.6, 0, 0, 0.5)
    calling: tuple[float, ...] = (-1, 10)  # until it is fitted, only the first two signs count
    impatience: float = 0.25  # what a call gains beyond that, for each lap of a long round


def weigh(fitted: Sequence[float], signs: Sequence[float]) -> float:
    total: float = sum(map(mul, fitted, signs))
    return total


LEARNED = msgspec.json.decode(FILE.read_bytes(), type=Weights)
