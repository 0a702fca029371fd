"""The geometry of a line chart. `partials/line_chart.html` draws it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_MOST_STEPS = 5


class LineChart(NamedTuple):
    """A chart's points, in a square of 100 that the page stretches, and its ticks."""

    points: str
    ticks: list[int]  # the highest first


def line_chart(values: Sequence[float], *, from_zero: bool = False) -> LineChart:
    """Lay out two values or more, at even distances. A chart of counts starts `from_zero`."""
    high, *_, low = ticks = ticks_for(0 if from_zero else min(values), max(values))
    points = " ".join(
        f"{100 * number / (len(values) - 1):.2f},{100 * (high - value) / (high - low):.2f}"
        for number, value in enumerate(values)
    )
    return LineChart(points, ticks)


def ticks_for(least: float, most: float) -> list[int]:
    """Two or more round numbers that span these, the highest first."""
    step = _round_step(most - least)
    low = math.floor(least / step) * step
    high = max(math.ceil(most / step) * step, low + step)
    return list(range(high, low - 1, -step))


def _round_step(span: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that spans the values in a few steps."""
    power: int = 10 ** math.floor(math.log10(max(span / _MOST_STEPS, 1)))
    return next(step * power for step in (1, 2, 5, 10) if step * power * _MOST_STEPS >= span)
