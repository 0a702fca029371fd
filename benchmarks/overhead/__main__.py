"""The command that measures an idle site, a request and a socket, beside another checkout."""

import gc
import resource
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from benchmarks.load.meter import Meter
from benchmarks.overhead.sockets import longest_pause, open_alone, reconnect
from benchmarks.overhead.subject import Subject, running_subject
from tests.servers.sites import RAVSPEL

TURNS = 5  # the sites take turns, so that the host's noise falls on both
REQUESTS = 100  # in a turn
IDLE_SECONDS = 30


def _ask(path: str, status: int, subject: Subject) -> int:
    for _ in range(REQUESTS):
        assert subject.client.get(path).status_code == status
    return REQUESTS


COSTS: dict[str, Callable[[Subject], int]] = {
    "404": partial(_ask, "/api/v1/nothing/", 404),
    "healthz": partial(_ask, "/healthz", 200),
    "home": partial(_ask, "/", 200),
    "lobby": partial(_ask, "/lobby/", 200),
    "socket": reconnect,
    "lone-socket": open_alone,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice([*COSTS, "pause"]))
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Another checkout, with a .venv, to measure in the same run.",
)
def main(parts: tuple[str, ...], against: Path | None) -> None:
    """Measure an idle site, and then these parts, or all. It needs Linux."""
    files = resource.RLIMIT_NOFILE
    resource.setrlimit(files, (16384, resource.getrlimit(files)[1]))
    gc.disable()  # a collection in this process would count as the server's pause
    programs = [RAVSPEL, *([against.resolve() / ".venv/bin/ravspel"] if against else [])]
    with ExitStack() as stack:
        subjects = [stack.enter_context(running_subject(program)) for program in programs]
        _measure_idle(subjects)
        for name in parts or [*COSTS, "pause"]:
            if name == "pause":
                _report("the longest pause, ms", [longest_pause(one) for one in subjects])
            else:
                _measure_cost(name, subjects)


def _measure_idle(subjects: list[Subject]) -> None:
    time.sleep(35)  # a new site with new tables has a burst of work after half a minute
    before = [(one, Meter({"site": one.site.pid}), one.wake_ups()) for one in subjects]
    time.sleep(IDLE_SECONDS)
    wake_ups = [(one.wake_ups() - count) / meter.seconds for one, meter, count in before]
    for subject, meter, _ in before:
        subject.idle_each_second = meter.milliseconds_for(1)["site"] / meter.seconds
    _report("idle, % of a core", [one.idle_each_second / 10 for one in subjects])
    _report("idle, wake-ups a second", wake_ups)


def _measure_cost(name: str, subjects: list[Subject]) -> None:
    for subject in subjects:
        COSTS[name](subject)  # to warm it up
    turns = [[one.measure(COSTS[name]) for one in subjects] for _ in range(TURNS)]
    _report(f"{name}, ms", [sum(costs) / TURNS for costs in zip(*turns, strict=True)])


def _report(what: str, figures: list[float]) -> None:
    ours, *other = figures
    beside = f", against {other[0]:.2f}: {ours / other[0]:.2f} ×" if other else ""
    click.echo(f"{what}: {ours:.2f}{beside}")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.overhead")
