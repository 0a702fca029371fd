"""A face-down card as `hard` knows it, and probability distributions over its face."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import mul

from games.engine.fox.cards import DECK

FACES = tuple(sorted(set(DECK)))
INDEX = {face: index for index, face in enumerate(FACES)}
_SQUARES = tuple(face * face for face in FACES)

Odds = Sequence[float]  # one number for each of FACES


class Pool:
    """How many of each face are still unseen in one shuffle: the deal's, or a refill's."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.counts = [0] * len(FACES)
        for face in faces:
            self.counts[INDEX[face]] += 1


@dataclass(eq=False, slots=True)
class Card:
    pool: Pool
    face: int | None = None
    seen_by: set[int] = field(default_factory=set)
    clues: Odds | None = None  # the likelihood, for each face, of what others did with the card

    def reveal(self, face: int) -> None:
        if self.face is None:
            self.face = face
            counts = self.pool.counts
            counts[INDEX[face]] = max(counts[INDEX[face]] - 1, 0)

    def add_clue(self, clue: Odds, trust: float) -> None:
        """Weigh the odds of an unseen card by a clue, which counts by `trust`, from 0 to 1."""
        if self.face is None:
            doubt = (1 - trust) / 2
            weights = [trust * fit + doubt for fit in clue]
            self.clues = list(map(mul, weights, self.clues)) if self.clues else weights


def base_odds(pool: Pool, clue_sets: Sequence[Odds]) -> Odds:
    """Return the odds of a card of the pool about which there is no clue.

    `clue_sets` has the clues of each card that has any. The low cards that the players seem to be
    keeping cannot also be in the stock, so the odds are fitted until all the cards together use up
    the pool.
    """
    # No count may be 0: a bot that took over in mid-round has not seen the whole pile.
    counts = [count + 1e-6 for count in pool.counts]
    without_clues = max(sum(counts) - len(clue_sets), 0.01)
    odds = normalised(counts)
    for _ in range(2 if clue_sets else 0):
        shares = [1 / sum(map(mul, odds, clues)) for clues in clue_sets]
        claims = [
            without_clues + sum(map(mul, shares, fits)) for fits in zip(*clue_sets, strict=True)
        ]
        odds = normalised([count / claim for count, claim in zip(counts, claims, strict=True)])
    return odds


def normalised(weights: Odds) -> Odds:
    total = sum(weights)
    return [weight / total for weight in weights]


def expected_value(odds: Odds, values: Iterable[float]) -> float:
    total: float = sum(map(mul, odds, values))
    return total


def mean_and_variance(odds: Odds) -> tuple[float, float]:
    mean = expected_value(odds, FACES)
    return mean, max(expected_value(odds, _SQUARES) - mean * mean, 0)
