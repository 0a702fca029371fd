"""Judges one choice: a quick look picks the best move, and play-outs measure what another cost."""

from collections.abc import Iterator
from itertools import compress, islice
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.bots.bot import Move, State, chance
from games.coach.adviser import Adviser, QuickLook, Scale
from games.engine.game import Json

VERDICTS = ("good", "inaccuracy", "mistake", "blunder")
_BATCHES = 4  # after each, a comparison that is already clear stops
_MOST_RIVALS = 3


class Difference(NamedTuple):
    mean: float
    error: float  # the mean's standard error

    @property
    def proven(self) -> float:
        """The mean less one standard error, or 0 if the mean is within two of them of 0."""
        return round(self.mean - self.error, 2) if self.mean > 2 * self.error else 0


def lot_for(state: State, *occasion: object) -> Random:
    """Return a random generator fixed by the seat and the move, so that a review repeats."""
    return chance(0, "coach", state["seat"], state["seq"], *occasion)


def judge(adviser: Adviser, state: State, look: QuickLook, played: Move, effort: int = 1) -> Json:
    """Return the decision. `effort` multiplies the samples, and gives fresh ones."""
    (best, most), scale, loss = look.ranked[0], adviser.scale, 0.0
    worth = next(worth for move, worth in look.ranked if adviser.is_same(move, played))
    if most - worth >= scale.alike:
        difference = compare(adviser, state, best, played, effort)
        # What is too small or too unsure for a verdict still counts in the error rate.
        slight = round(min(max(difference.mean, 0), 0.9 * scale.inaccuracy), 2)
        loss = max(difference.proven, slight)
        best = played if difference.mean < -2 * difference.error else best
    elif adviser.is_same(best, played):
        best = played
    decision = {
        "move": state["seq"],
        "best": best,
        "loss": loss,
        "verdict": verdict_of(loss, scale),
    }
    if not (is_good := decision["verdict"] == "good"):
        alike = _nearly_as_good(adviser, state, look, played)
        decision |= {
            "kind": adviser.kind_of(state, played, best),
            "good_moves": [
                one for one in state["legal"] if any(adviser.is_same(one, m) for m in alike)
            ],
            **reason_of(look),
        }
    return decision | adviser.notes_on(state, played, is_good, lot_for(state, "notes"))


def _nearly_as_good(adviser: Adviser, state: State, look: QuickLook, played: Move) -> list[Move]:
    """The moves that look like the best, and those of the next few that play out nearly as well."""
    (best, most), scale = look.ranked[0], adviser.scale
    alike = [move for move, worth in look.ranked if most - worth < scale.alike]
    rivals = [move for move, _ in look.ranked[len(alike) :] if not adviser.is_same(move, played)]
    if not (rivals := rivals[:_MOST_RIVALS]):
        return alike
    outcomes = adviser.play_outs(state, [best, *rivals], lot_for(state, "rivals"))
    top, *means = map(fmean, zip(*islice(outcomes, adviser.samples // _BATCHES), strict=True))
    close = (top - mean < scale.inaccuracy for mean in means)
    return alike + list(compress(rivals, close))


def reason_of(look: QuickLook) -> Json:
    advice = look.explain()
    return {"why": advice.why, "values": advice.values}


def verdict_of(loss: float, scale: Scale) -> str:
    return VERDICTS[sum(loss >= least for least in scale[1:])]


def compare(adviser: Adviser, state: State, one: Move, other: Move, effort: int = 1) -> Difference:
    """How much more one move gives than another, on the same sampled deals."""
    outcomes = adviser.play_outs(state, [one, other], lot_for(state, "compare", effort))
    scale = adviser.scale
    for difference in _running_means(outcomes, effort * adviser.samples // _BATCHES):
        mean, error = difference
        if mean + error < scale.inaccuracy or error < mean / 8:
            break
    return difference


def _running_means(outcomes: Iterator[list[float]], batch: int) -> Iterator[Difference]:
    total = squares = 0.0
    for count in range(batch, (_BATCHES + 1) * batch, batch):
        for first, second in islice(outcomes, batch):
            total += first - second
            squares += (first - second) ** 2
        mean = total / count
        yield Difference(mean, sqrt(max(squares / count - mean * mean, 0) / (count - 1)))
