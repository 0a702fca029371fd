"""The whole evening: the organiser, the projector and the guests, and what it all cost."""

import asyncio
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import click
import msgspec

from benchmarks.evening.browser import Browser
from benchmarks.evening.guest import Guest
from benchmarks.evening.tab import Tab
from benchmarks.evening.tally import Tally
from benchmarks.load.meter import Meter
from games.engine.game import Json

SEATED_WITHIN = 5
_ENTERING_SECONDS = 20
_ROUND_PATIENCE = 600
_LOG_IN = """
from django.test import Client
from accounts.models import User
client = Client()
client.force_login(User.objects.get(username="Klubben"))
print(client.cookies["ravspel_session"].value)
"""


@dataclass(frozen=True)
class Plan:
    guests: int
    rounds: int
    deals: int
    pause: float


class Evening:
    def __init__(self, site: Any, plan: Plan) -> None:
        self._site, self._plan, self._tally = site, plan, Tally()
        self._desk = Tab(Browser(site.url, self._tally, "sv"), self._tally)
        self._wall = Tab(Browser(site.url, self._tally, "sv"), self._tally)
        self._slowest_seating = 0.0
        self._id = ""

    async def run(self) -> bool:
        """Hold the evening and report on it. Returns whether it met the goal."""
        asyncio.get_running_loop().set_exception_handler(self._on_error)
        await self._set_up()
        home, plan = f"/tournaments/{self._id}/", self._plan
        guests = [Guest(self._site.url, home, self._tally, one) for one in range(plan.guests)]
        with self._metered("the whole evening"):
            with self._metered(f"{plan.guests} guests enter"):
                await asyncio.gather(*map(self._enter, guests, range(plan.guests)))
            playing = [asyncio.create_task(guest.play()) for guest in guests]
            for number in range(1, plan.rounds + 1):
                with self._metered(f"{plan.pause:.0f} s of waiting"):
                    await asyncio.sleep(plan.pause)
                async with asyncio.timeout(_ROUND_PATIENCE):
                    await self._play_round(number)
        for task in playing:
            task.cancel()
        for outcome in await asyncio.gather(*playing, return_exceptions=True):
            if isinstance(outcome, Exception) and not isinstance(outcome, ConnectionError):
                raise outcome
        await asyncio.gather(self._desk.leave(), self._wall.leave(), *map(Guest.go_home, guests))
        return self._report()

    async def _set_up(self) -> None:
        self._site.token("Klubben")
        self._site.manage("make_organiser", "Klubben")
        desk = self._desk.browser
        desk.cookies["ravspel_session"] = self._site.manage("shell", "-c", _LOG_IN).split()[-1]
        await desk.open_page("desk", "/tournaments/")
        terms = {
            "name": "Klubbkväll",
            "game": "fox",
            "pace": "blitz",
            "options": {"max_rounds": self._plan.deals},
            "rounds": self._plan.rounds,
            "break_seconds": 3600,
            "starts_at": (datetime.now(UTC) + timedelta(hours=2)).isoformat(),
        }
        self._id = msgspec.json.decode((await desk.post("tournaments/", terms)).text)["id"]
        for tab, page in ((self._desk, "desk"), (self._wall, "projector")):
            path = f"/tournaments/{self._id}/{page}/"
            await tab.run_scripts(await tab.browser.open_page(page, path))

    async def _enter(self, guest: Guest, number: int) -> None:
        await asyncio.sleep(_ENTERING_SECONDS * number / self._plan.guests)
        with suppress(ConnectionError):
            await guest.enter()

    async def _play_round(self, number: int) -> None:
        seated_at, began = self._tally.seated_at, time.monotonic()
        seated_at.clear()
        self._tally.dealt_at.clear()
        with self._metered(f"round {number}: going to the tables"):
            await self._desk.leave()
            start = f"/tournaments/{self._id}/start/"
            page = await self._desk.browser.open_page("desk", start, {"desk": ""})
            await self._desk.run_scripts(page)
            while len(seated_at) < self._plan.guests and time.monotonic() < began + 90:
                await asyncio.sleep(0.05)
        waits = [at - began for at in seated_at] or [float("inf")]
        is_everyone = len(seated_at) == self._plan.guests
        self._slowest_seating = max(self._slowest_seating, *waits, 0 if is_everyone else 90)
        click.echo(
            f"  {len(seated_at)} at the table: half after {statistics.median(waits):.1f} s, "
            f"the last after {max(waits):.1f} s"
        )
        with self._metered(f"round {number}: play"):
            while _is_in_round(await self._read_tournament()):
                await asyncio.sleep(3)
        dealt = max(self._tally.dealt_at, default=float("inf")) - began
        click.echo(f"  the last first deal came after {dealt:.1f} s")

    async def _read_tournament(self) -> Json:
        path = f"/api/v1/tournaments/{self._id}/"
        told: Json = msgspec.json.decode(
            (await self._desk.browser.request("API", "GET", path)).text
        )
        return told

    @contextmanager
    def _metered(self, what: str) -> Iterator[None]:
        meter, own = Meter({"site": self._site.pid}), time.process_time()
        yield
        spent, own = meter.milliseconds_for(1000)["site"], time.process_time() - own
        click.echo(
            f"{what:32} {meter.seconds:6.1f} s, site's CPU {spent:6.1f} s, browsers' {own:5.1f} s"
        )

    def _on_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        self._tally.failures[repr(context.get("exception", context["message"]))] += 1

    def _report(self) -> bool:
        tally = self._tally
        if errors := self._site.log_text().count(" ERROR "):
            tally.failures["errors in the site's log"] = errors
            click.echo(self._site.log_text()[-4000:], err=True)
        for kind, seconds in sorted(tally.seconds.items()):
            median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
            click.echo(
                f"{kind:20} {len(seconds):6}: median {median:6.0f} ms, worst {worst:6.0f} ms"
            )
        click.echo(", ".join(f"{count} {what}" for what, count in sorted(tally.counts.items())))
        click.echo(
            f"time-outs: {len(tally.timeouts)}, seats that bots took: {len(tally.stand_ins)}"
        )
        click.echo(f"failed requests: {tally.failures.total()} {dict(tally.failures) or ''}")
        click.echo(f"everyone at the table within: {self._slowest_seating:.1f} s")
        is_clean = not (tally.timeouts or tally.stand_ins or tally.failures)
        return is_clean and self._slowest_seating <= SEATED_WITHIN


def _is_in_round(tournament: Json) -> bool:
    return tournament["status"] == "running" and tournament["next_round_at"] is None
