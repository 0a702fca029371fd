"""What the servers' processes use. The load generator is not among them."""

import statistics
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil


class Meter:
    """Measures CPU time from when it is made. `pids` has each part's first process, by name."""

    def __init__(self, pids: Mapping[str, int]) -> None:
        self._pids = pids
        self._began, self._before = time.monotonic(), self._read()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def milliseconds_for(self, count: int) -> dict[str, float]:
        """Each part's CPU time, user and system, for one of `count` things."""
        return {
            name: 1000 * (now - self._before[name]) / count for name, now in self._read().items()
        }

    def _read(self) -> dict[str, float]:
        return {name: _cpu_seconds(pid) for name, pid in self._pids.items()}


def _cpu_seconds(pid: int) -> float:
    parent, seconds = psutil.Process(pid), 0.0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            seconds += used.user + used.system + used.children_user + used.children_system
    return seconds


def resident_kilobytes(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1000


def describe_cost(cost: Mapping[str, float]) -> str:
    parts = ", ".join(f"{name} {spent:.2f}" for name, spent in cost.items())
    return f"{sum(cost.values()):.2f} ms ({parts})"


def describe_delays(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=1000, method="inclusive")
    marks = {"median": cuts[499], "p99": cuts[989], "p99.9": cuts[998], "worst": max(seconds)}
    return ", ".join(f"{name} {1000 * value:.1f} ms" for name, value in marks.items())
