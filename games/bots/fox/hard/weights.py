"""The numbers that `hard` judges by. Unless they are chances, they are in points."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # A hand. These count in full only when the round is likely to go on for long.
    mends: float = 0.45  # the share of a card's points above `low` that later turns take off
    low: float = 3
    ignorance: float = 2.5  # holding a card that one has not seen
    holding: float = 0.3  # holding any card
    spying: float = 1.0  # seeing another seat's card
    patience: float = 1.5  # the turns left at which these count half
    wins_throw: float = 0.6  # the chance of getting a planned throw in
    souring: float = 1.5  # leaving a careless seat little to do but call
    harm: float = 1.0  # a point on each of the other seats, against a point off one's own

    # The other seats
    rival_calls_at: float = 7
    careless_call: float = 0.21  # the chance, at each turn
    rival_gain: float = 0.17  # the share of its sum that a careful seat sheds in a lap

    # Calling
    waiting: float = 2.0  # keeping the right to call later, and the throws of another lap
    impatience: float = 0.25  # how much less that is for each lap after `long_round`
    long_round: float = 6

    # The match
    halving: float = 1.0  # the share of a halving that is played for
    keeps_sum: float = 0.75  # the chance of holding a sum until somebody calls
    halves_later: float = 0.5  # the chance of halving in a later round, with time to try
    edge: float = 2.0  # gained on a careful seat in a round
    swing: float = 12  # the standard deviation of that gain
