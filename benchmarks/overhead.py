"""What the embedded site costs apart from its moves: `python -m benchmarks.overhead`."""

import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
import httpx
import psutil

from benchmarks.load.meter import Meter
from tests.live.client import Account
from tests.servers.sites import RAVSPEL, embedded_site

TABLES = 10  # open ones, and as many in play
TURNS = 3  # the sites take turns, so that the host's noise falls on both
REQUESTS = 100  # in a turn
SOCKETS, SOCKET_SECONDS = 60, 0.5  # in a turn, and how long each is open
IDLE_SECONDS = 20


class Subject:
    """A running site with a guest, and public tables at which nothing happens."""

    def __init__(self, site: Any) -> None:
        self.site, self.client = site, httpx.Client(base_url=site.url, trust_env=False)
        self.host: Any = Account(site, "host", site.token("host"))  # type: ignore[no-untyped-call]
        other = Account(site, "other", site.token("other"))  # type: ignore[no-untyped-call]
        make = partial(self.host.make_table, pace="relaxed", private=False)
        self.tables = [make(other) for _ in range(TABLES)]
        for _ in range(TABLES):
            make(seats=4)
        self.client.get("/")
        form = {"name": "Astrid", "play": "friends", "game": "fox", "level": "easy"}
        token = {"X-CSRFToken": self.client.cookies["ravspel_csrf"]}
        assert self.client.post("/", data=form, headers=token).is_redirect
        self.idle_each_second = 0.0

    def measure(self, work: Callable[["Subject"], int]) -> float:
        """The CPU milliseconds of one of the things that `work` counts, less the idle cost."""
        meter = Meter({"site": self.site.pid})
        count = work(self)
        return (meter.milliseconds_for(1)["site"] - self.idle_each_second * meter.seconds) / count

    def wake_ups(self) -> int:
        threads = psutil.Process(self.site.pid).threads()
        return sum(psutil.Process(one.id).num_ctx_switches().voluntary for one in threads)


def _ask(path: str, status: int, subject: Subject) -> int:
    for _ in range(REQUESTS):
        assert subject.client.get(path).status_code == status
    return REQUESTS


def _open_and_close(subject: Subject) -> int:
    """Open a seat's socket at one table after another. Each finds its table with nobody there."""
    sockets: deque[Any] = deque()
    for number in range(SOCKETS):
        sockets.append(socket := subject.host.connect(subject.tables[number % TABLES]))
        socket.latest("state")
        socket.latest("chat_history")
        time.sleep(SOCKET_SECONDS / (TABLES // 2))
        if len(sockets) > TABLES // 2:
            sockets.popleft().close()
    for socket in sockets:
        socket.close()
    time.sleep(SOCKET_SECONDS)
    return SOCKETS


PARTS: dict[str, Callable[[Subject], int]] = {
    "404": partial(_ask, "/api/v1/nothing/", 404),
    "healthz": partial(_ask, "/healthz", 200),
    "home": partial(_ask, "/", 200),
    "lobby": partial(_ask, "/lobby/", 200),
    "socket": _open_and_close,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Another checkout, with a .venv, to measure in the same run.",
)
def main(parts: tuple[str, ...], against: Path | None) -> None:
    """Measure an idle site, and the CPU time of a request and of a socket. It needs Linux."""
    programs = [RAVSPEL, *([against.resolve() / ".venv/bin/ravspel"] if against else [])]
    with ExitStack() as stack:
        subjects = [stack.enter_context(_running(program)) for program in programs]
        _measure_idle(subjects)
        for name in parts or PARTS:
            for subject in subjects:
                PARTS[name](subject)  # to warm it up
            turns = [[one.measure(PARTS[name]) for one in subjects] for _ in range(TURNS)]
            _report(f"{name}, ms", [sum(costs) / TURNS for costs in zip(*turns, strict=True)])


@contextmanager
def _running(program: Path) -> Iterator[Subject]:
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(Path(folder), program=program, RAVSPEL_TIME_SCALE="1") as site,
    ):
        yield Subject(site)


def _measure_idle(subjects: list[Subject]) -> None:
    time.sleep(IDLE_SECONDS / 2)
    before = [(one, Meter({"site": one.site.pid}), one.wake_ups()) for one in subjects]
    time.sleep(IDLE_SECONDS)
    wake_ups = [(one.wake_ups() - count) / meter.seconds for one, meter, count in before]
    for subject, meter, _ in before:
        subject.idle_each_second = meter.milliseconds_for(1)["site"] / meter.seconds
    _report("idle, % of a core", [one.idle_each_second / 10 for one in subjects])
    _report("idle, wake-ups a second", wake_ups)


def _report(what: str, figures: list[float]) -> None:
    ours, *other = figures
    beside = f", against {other[0]:.2f}: {ours / other[0]:.2f} ×" if other else ""
    click.echo(f"{what}: {ours:.2f}{beside}")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.overhead")
