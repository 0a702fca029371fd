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
    least = 0 if from_zero else min(values)
    step = _round_step(max(values) - least)
    low = math.floor(least / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)
    points = " ".join(
        f"{100 * number / (len(values) - 1):.2f},{100 * (high - value) / (high - low):.2f}"
        for number, value in enumerate(values)
    )
    return LineChart(points, list(range(high, low - 1, -step)))


def _round_step(span: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that spans the values in a few steps."""
    power: int = 10 ** math.floor(math.log10(max(span / _MOST_STEPS, 1)))
    return next(step * power for step in (1, 2, 5, 10) if step * power * _MOST_STEPS >= span)
