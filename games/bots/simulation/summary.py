"""Sums up a simulation: each seat's share of first places, with its confidence interval."""

from math import sqrt
from statistics import NormalDist

from games.bots.simulation.match import Outcome

_Z_95 = NormalDist().inv_cdf(0.975)


class Summary:
    def __init__(self, seats: int) -> None:
        self.matches = 0
        self.moves = 0
        self._wins = [0.0] * seats

    def add(self, outcome: Outcome) -> None:
        self.matches += 1
        self.moves += outcome.moves
        for seat in outcome.winners:
            self._wins[seat] += 1 / len(outcome.winners)

    def shares(self) -> list[float]:
        return [wins / self.matches for wins in self._wins]

    def intervals(self) -> list[tuple[float, float]]:
        return [wilson_interval(share, self.matches) for share in self.shares()]


def wilson_interval(share: float, matches: int) -> tuple[float, float]:
    """Return the 95% Wilson interval of a share.

    Split wins vary less than whole ones, so with many of them the interval is a little too wide.
    """
    correction = _Z_95**2 / matches
    middle = (share + correction / 2) / (1 + correction)
    half_width = sqrt(correction * share * (1 - share) + correction**2 / 4) / (1 + correction)
    return max(0.0, min(share, middle - half_width)), min(1.0, max(share, middle + half_width))
