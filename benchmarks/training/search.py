"""Searches for the weights that no card can check, by playing each deal with two sets of them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.training.field import draw_table, play_round
from benchmarks.training.standing import standing_in
from games.bots.fox.hard import HardBot
from games.bots.fox.hard.weights import Weights


class Range(NamedTuple):
    step: float  # how far a trial moves it each way
    low: float
    high: float


SEARCHED = {
    "improvable_share": Range(0.2, 0, 0.9),
    "low_card": Range(1.5, 0, 7),
    "unseen_card_cost": Range(1.5, 0.1, 9),
    "exposed_cost": Range(1.5, 0, 8),
    "feeding_cost": Range(0.4, 0, 2),
    "peek_other_value": Range(0.8, 0.1, 4),
    "half_value_turns": Range(0.3, 0.1, 6),
    "careless_turns": Range(1.5, 0, 8),
    "souring_cost": Range(1.2, 0, 6),
    "middling_score": Range(3, 14, 30),
    "halving_reach": Range(0.25, 0.1, 2),
    "throw_chance": Range(0.25, 0.1, 1),
    "harm_share": Range(0.35, 0.2, 2),
    "later_lap_share": Range(0.1, 0.2, 0.95),
    "halving_share": Range(0.25, 0.1, 2),
    "keep_sum_chance": Range(0.15, 0.2, 1),
    "exposed_chance": Range(0.2, 0, 0.8),
    "later_halving_chance": Range(0.25, 0, 1),
    "round_edge": Range(1.5, -2, 5),
    "round_deviation": Range(4, 6, 28),
}


def moved(weights: Weights, steps: Mapping[str, float]) -> Weights:
    return replace(
        weights,
        **{
            name: round(min(max(getattr(weights, name) + steps[name] * step, low), high), 3)
            for name, (step, low, high) in SEARCHED.items()
        },
    )


def try_out(
    weights: Weights, earlier: Sequence[Weights], winning: Sequence[float], seed: str
) -> dict[str, float]:
    """Play one match, and return how much a step up in each weight added to the chance of winning.

    Each round is played twice, with the weights moved at random and then the opposite way.
    """
    lot, gains = Random(seed), dict.fromkeys(SEARCHED, 0.0)
    match, opponents = draw_table(lot, earlier)
    while not match.finished:
        directions = {name: lot.choice((-1, 1)) for name in SEARCHED}
        trials = (
            moved(weights, {name: way * directions[name] for name in directions}) for way in (1, -1)
        )
        deal = f"{seed} {match.seq}"
        up, down = (play_round(match, HardBot(weights=one), opponents, deal) for one in trials)
        gain = standing_in(up).win_chance(winning) - standing_in(down).win_chance(winning)
        for name, direction in directions.items():
            gains[name] += direction * gain / 2
        match = up
    return gains
