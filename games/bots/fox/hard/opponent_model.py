"""Infers from an opponent's moves which cards it holds, and whether it plays carefully."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import exp
from statistics import median

from games.bots.fox.hard.cards import FACES, Card, Odds
from games.engine.fox.cards import POWERS, SHEEP

# The highest card that a player puts in the place of one that it has not seen.
_KEPT_BLIND = 5
_USUAL_SCORE = 12  # among careful players


def logistic(x: float) -> float:
    return 1 / (1 + exp(-x)) if x > -500 else 0.0


@cache
def _clue_below(limit: float, floor: float) -> Odds:
    """Return a clue that a face is below `limit`. A higher face keeps the likelihood `floor`.

    The black sheep always fits, since its holder can neither refuse nor discard it.
    """
    return [
        1 if face == SHEEP else floor + (1 - floor) * logistic(1.3 * (limit - face))
        for face in FACES
    ]


@cache
def _clue_not(number: int, floor: float) -> Odds:
    return [floor if face == number else 1 for face in FACES]


_CLUE_HIGH = [0.05 + 0.95 * logistic(0.6 * (face - 6)) for face in FACES]
_CLUE_LOW = [0.05 + 0.95 * logistic(0.8 * (4.5 - face)) for face in FACES]


def haste_of(rounds: Sequence[Sequence[int]], seat: int) -> float:
    """Read from the other seats' scores how soon this table calls: from -1.5, late, to 1.5.

    A round that ends early leaves high sums. The median is not moved by the caller's bonus.
    """
    usual = [median([*scores[:seat], *scores[seat + 1 :]]) for scores in rounds]
    return max(min(sum(score - _USUAL_SCORE for score in usual) / (len(usual) + 1) / 4, 1.5), -1.5)


class OpponentModel:
    """A model of one seat. Each `hand` is the seat's cards that it has seen and the bot has not."""

    def __init__(self, seat: int, rounds: Sequence[Sequence[int]], middling_score: float) -> None:
        # One score is mostly luck, so those of the whole table count too.
        blends = ((scores[seat] + 2 * sum(scores) / len(scores)) / 3 for scores in rounds)
        evidence = sum((middling_score - blend) / 3 for blend in blends)
        self._log_odds = 0.3 + max(-3.5, min(3.0, evidence))
        self._throws = False
        # Whether its hand, or what it knows, has changed since it last chose not to call.
        self.has_changed = True

    @property
    def carefulness(self) -> float:
        """The chance that the seat tries to keep its sum low, and does not just play at random."""
        return logistic(self._log_odds)

    def drew(self, hand: Iterable[Card], passed_over: int | None) -> None:
        self._log_odds += 0.3 if passed_over is None else 1.2 * (passed_over > 3)
        if passed_over is not None and passed_over <= 4:
            self._add_clue(hand, _clue_below(passed_over + 3.5, 0.25))

    def took(self, face: int) -> None:
        self._log_odds += 0.5 if face <= 3 else -3 if face >= 7 else -0.7 * (face >= 5)

    def discarded(self, hand: Iterable[Card], face: int) -> None:
        self._log_odds += 1 if face >= 6 else -1.5 * (face <= 1)
        self._add_clue(hand, _clue_below(face + 0.7 + 1.5 * (face in POWERS), 0.15))

    def replaced(self, hand: Iterable[Card], new: Card, old: int, knew_old: bool) -> None:
        if knew_old:
            self._log_odds -= 2 * (old <= 2)
            new.add_clue(_clue_below(min(old - 0.5, 8), 0.02), self.carefulness)
            self._add_clue(hand, _clue_below(old + 0.7, 0.15))
        else:
            new.add_clue(_clue_below(_KEPT_BLIND, 0.04), self.carefulness)
            self._add_clue(hand, _clue_below(8.5, 0.4))

    def threw(self) -> None:
        self._log_odds += 4
        self._throws = True

    def did_not_throw(self, hand: Iterable[Card], face: int) -> None:
        if self._throws:
            self._add_clue(hand, _clue_not(face, 0.35))

    def gave_away(self, card: Card) -> None:
        card.add_clue(_CLUE_HIGH, self.carefulness)

    def fetched(self, card: Card) -> None:
        card.add_clue(_CLUE_LOW, self.carefulness)

    def _add_clue(self, hand: Iterable[Card], clue: Odds) -> None:
        carefulness = self.carefulness
        for card in hand:
            card.add_clue(clue, carefulness)
