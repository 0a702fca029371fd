"""Fits what can be checked against the true cards: rivals' sums, their calls, and its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace
from sklearn.linear_model import LinearRegression, LogisticRegression

from benchmarks.training.calls import Round, Turn, fit_calling, rounded
from benchmarks.training.field import MakeBot, draw_table, play_round
from benchmarks.training.standing import Standing, standing_in
from games.bots.fox.hard import HardBot
from games.bots.fox.hard.decision import Decision
from games.bots.fox.hard.round_odds import Rival
from games.bots.fox.hard.weights import Weights, weigh
from games.engine import Match
from games.engine.game import Json
from games.engine.shuffles import SecretDealer

Example = tuple[Sequence[float], float]  # the signs, and what turned out to be true
_CAREFUL = 0.7
_MOST_CALLS_PASSED = 3


@dataclass
class Examples:
    """What one match taught."""

    sums: list[Example] = field(default_factory=list)
    rivals_calls: list[Example] = field(default_factory=list)
    # Each error in a rival's sum, squared, beside the variance that its cards' odds had.
    spreads: list[tuple[float, float]] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)


def gather(weights: Weights, earlier: Sequence[Weights], seed: str) -> Examples:
    """Play one match, and note what the bot believed at each turn, and what was so."""
    examples = Examples()
    match, opponents = draw_table(Random(seed), earlier)
    while not match.finished:
        match = _Watcher(weights, examples).play(match, opponents, f"{seed} {match.seq}")
        examples.standings.append(standing_in(match))
    return examples


class _Watcher:
    """Plays a round on past the bot's calls. The match then goes on from the first of them."""

    def __init__(self, weights: Weights, examples: Examples) -> None:
        self._weights, self._examples = weights, examples
        self._bot = HardBot(weights=weights)
        self._to_call: dict[int, Rival] = {}
        self._turns: list[Turn] = []
        self._passed: list[Match] = []  # what each call that was not made would have led to

    def play(self, match: Match, opponents: Sequence[MakeBot], seed: str) -> Match:
        match = play_round(match, self._bot, opponents, seed, self._step_in)
        self._examples.rounds.append(Round(self._turns, standing_in(match)))
        return self._passed[0] if self._passed else match

    def _step_in(self, match: Match, move: Json) -> Json:
        if move["type"] not in ("draw", "take", "fox"):
            return move
        if rival := self._to_call.pop(move["seat"], None):
            self._examples.rivals_calls.append((rival.call_signs, move["type"] == "fox"))
        if move["seat"] or (decision := self._bot.decision()) is None:
            return move
        self._note_rivals(match, decision)
        play, gain = decision.best_play()
        call, calls = decision.call(gain), move["type"] == "fox"
        is_last = calls and len(self._passed) == _MOST_CALLS_PASSED
        if play is None or is_last or not call.is_considered():
            return move
        called = match.play(match.legal(0)[-1], SecretDealer(b"A call deals no card."))
        self._turns.append(Turn(call.signs(), call.wins_by_waiting, standing_in(called)))
        if not calls:
            return move
        self._passed.append(called)
        return dict(play)

    def _note_rivals(self, match: Match, decision: Decision) -> None:
        hands = match.reveal()["hands"]
        self._to_call = {r.seat: r for r in decision.round_odds.rivals if r.carefulness > _CAREFUL}
        for rival in decision.round_odds.rivals:
            error = sum(filter(None, hands[rival.seat])) - rival.sum
            corrected = weigh(self._weights.sum_error, rival.sum_signs)
            self._examples.sums.append((rival.sum_signs, error + corrected))
            self._examples.spreads.append((error**2, rival.variance / self._weights.spread))


def refit(weights: Weights, gathered: Sequence[Examples], winning: Sequence[float]) -> Weights:
    squares, variances = zip(*(pair for one in gathered for pair in one.spreads), strict=True)
    rounds = [played for one in gathered for played in one.rounds]
    return replace(
        weights,
        sum_error=_fit(LinearRegression, (one.sums for one in gathered)),
        call_odds=_fit(LogisticRegression, (one.rivals_calls for one in gathered)),
        calling=fit_calling(rounds, weights.calling, winning),
        spread=round(sum(squares) / sum(variances), 3),
    )


def _fit(
    model: type[LinearRegression | LogisticRegression], matches: Iterable[list[Example]]
) -> tuple[float, ...]:
    signs, truths = zip(*(example for examples in matches for example in examples), strict=True)
    return rounded(model(fit_intercept=False).fit(signs, truths).coef_.ravel())
