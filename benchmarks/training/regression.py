"""Fits what can be checked against the true cards: rivals' sums, their calls, and waiting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean

from msgspec.structs import replace

from benchmarks.training.field import MakeBot, draw_table, play_round
from games.bots.fox.hard import HardBot
from games.bots.fox.hard.decision import Decision
from games.bots.fox.hard.opponent_model import logistic
from games.bots.fox.hard.round_odds import Rival
from games.bots.fox.hard.weights import Weights, weigh
from games.engine import Match
from games.engine.game import Json

Example = tuple[Sequence[float], float]  # the signs, and what turned out to be true
_CAREFUL = 0.7
_PLAYS_ON = 0.5  # how often a call is left unmade, to see what waiting would have given


@dataclass
class Examples:
    sums: list[Example] = field(default_factory=list)
    calls: list[Example] = field(default_factory=list)
    waits: list[Example] = field(default_factory=list)
    # Each error in a rival's sum, squared, beside the variance that its cards' odds had.
    spreads: list[tuple[float, float]] = field(default_factory=list)


def gather(weights: Weights, earlier: Sequence[Weights], seed: str) -> Examples:
    """Play one match, and note what the bot believed at each turn, and what was so."""
    lot, examples = Random(seed), Examples()
    match, opponents = draw_table(lot, earlier)
    while not match.finished:
        match = _Watcher(weights, examples, lot).play(match, opponents, f"{seed} {match.seq}")
    return examples


class _Watcher:
    def __init__(self, weights: Weights, examples: Examples, lot: Random) -> None:
        self._weights, self._examples, self._lot = weights, examples, lot
        self._bot = HardBot(weights=weights)
        self._to_call: dict[int, Rival] = {}
        self._waits: list[Example] = []

    def play(self, match: Match, opponents: Sequence[MakeBot], seed: str) -> Match:
        match = play_round(match, self._bot, opponents, seed, self._step_in)
        own, *others = match.position.scores[-1]
        self._examples.waits += [(signs, fmean(others) - own - lead) for signs, lead in self._waits]
        return match

    def _step_in(self, match: Match, move: Json) -> Json:
        if move["type"] not in ("draw", "take", "fox"):
            return move
        if rival := self._to_call.pop(move["seat"], None):
            self._examples.calls.append((rival.call_signs, move["type"] == "fox"))
        if move["seat"] or (decision := self._bot.decision()) is None:
            return move
        self._note_rivals(match, decision)
        play, gain = decision.best_play()
        if play is None or decision.evaluator.halving_chance(decision.hand) > 0.05:
            return move
        if move["type"] == "fox" and self._lot.random() > _PLAYS_ON:
            return move
        own = decision.own_sum[0]
        if decision.round_odds.chance_of_lowest(own) > 0.15:
            later = fmean(mean for mean, _ in decision.match_odds.later_scores(own))
            self._waits.append((decision.waiting_signs(gain), later - own + gain))
        return dict(play) if move["type"] == "fox" else move

    def _note_rivals(self, match: Match, decision: Decision) -> None:
        hands = match.reveal()["hands"]
        self._to_call = {r.seat: r for r in decision.round_odds.rivals if r.carefulness > _CAREFUL}
        for rival in decision.round_odds.rivals:
            error = sum(filter(None, hands[rival.seat])) - rival.sum
            corrected = weigh(self._weights.sum_error, rival.sum_signs)
            self._examples.sums.append((rival.sum_signs, error + corrected))
            self._examples.spreads.append((error**2, rival.variance / self._weights.spread))


def refit(weights: Weights, gathered: Sequence[Examples]) -> Weights:
    squares, variances = zip(*(pair for one in gathered for pair in one.spreads), strict=True)
    return replace(
        weights,
        sum_error=_fit([example for one in gathered for example in one.sums]),
        call_odds=_fit([example for one in gathered for example in one.calls], logistic),
        waiting=_fit([example for one in gathered for example in one.waits]),
        spread=round(sum(squares) / sum(variances), 3),
    )


def _fit(examples: list[Example], link: Callable[[float], float] = float) -> tuple[float, ...]:
    """Linear or logistic regression, by AdaGrad. The result is the mean of the last passes."""
    size, lot = len(examples[0][0]), Random(0)
    fitted, squares, passes = [0.0] * size, [1.0] * size, []
    for _ in range(12):
        lot.shuffle(examples)
        for signs, truth in examples:
            error = truth - link(weigh(fitted, signs))
            for index, sign in enumerate(signs):
                squares[index] += (error * sign) ** 2
                fitted[index] += 0.4 * error * sign / sqrt(squares[index])
        passes.append(list(fitted))
    return tuple(round(fmean(values), 3) for values in zip(*passes[4:], strict=True))
