"""An embedded site that is being measured, which may be another checkout's."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import psutil

from benchmarks.load import SEATS
from benchmarks.load.meter import Meter
from benchmarks.load.tables import SiteTable, for_ever
from tests.live import client
from tests.servers.sites import embedded_site

LISTED = 10  # open tables, and as many in play
# Four accounts stand in for everyone.
_LIMITS = (
    "MAX_TABLES_PER_ACCOUNT",
    "MAX_SOCKETS_PER_ACCOUNT",
    "TABLES_PER_MINUTE",
    "JOINS_PER_MINUTE",
)


class Subject:
    """A running site with a guest, and public tables at which nothing happens."""

    def __init__(self, site: Any) -> None:
        self.site, self.client = site, httpx.Client(base_url=site.url, trust_env=False)
        account: Any = client.Account
        names = [f"player{number}" for number in range(SEATS)]
        self.accounts = [account(site, name, site.token(name)) for name in names]
        host, other, *_ = self.accounts
        for _ in range(LISTED):
            host.make_table(other, pace="relaxed", private=False)
            host.make_table(seats=SEATS, pace="relaxed", private=False)
        self.client.get("/")
        form = {"name": "Astrid", "play": "friends", "game": "fox", "level": "easy"}
        token = {"X-CSRFToken": self.client.cookies["ravspel_csrf"]}
        assert self.client.post("/", data=form, headers=token).is_redirect
        self.idle_each_second = 0.0
        self._tables: list[str] = []

    def private_tables(self, count: int) -> list[SiteTable]:
        """So many tables of four in play, with no clock and no socket yet."""
        host, *others = self.accounts
        while len(self._tables) < count:
            self._tables.append(host.make_table(*others, pace="relaxed", private=True))
        tokens = [account.token for account in self.accounts]
        tables = [SiteTable([self.site.ws_url], one, tokens) for one in self._tables[:count]]
        for table in tables:
            table.policy = for_ever
        return tables

    def measure(self, work: Callable[["Subject"], int]) -> float:
        """The CPU milliseconds of one of the things that `work` counts, less the idle cost."""
        meter = Meter({"site": self.site.pid})
        count = work(self)
        return (meter.milliseconds_for(1)["site"] - self.idle_each_second * meter.seconds) / count

    def wake_ups(self) -> int:
        threads = psutil.Process(self.site.pid).threads()
        return sum(psutil.Process(one.id).num_ctx_switches().voluntary for one in threads)


@contextmanager
def running_subject(program: Path) -> Iterator[Subject]:
    settings = {f"RAVSPEL_{limit}": "100000" for limit in _LIMITS}
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(Path(folder), program=program, RAVSPEL_TIME_SCALE="1", **settings) as site,
    ):
        yield Subject(site)
