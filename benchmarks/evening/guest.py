"""One guest's evening: scan the code, type a name, and be taken to each round's table."""

import asyncio
import random
import re

from benchmarks.evening.browser import Browser, attribute
from benchmarks.evening.seat import Seat
from benchmarks.evening.tab import Tab
from benchmarks.evening.tally import Tally

_TYPES = (2.0, 4.0)  # seconds over the name
_READS_RESULT = (2.0, 6.0)
_GOES_BACK = 3 / 4  # the others wait for the next round at their finished table


class Guest:
    def __init__(self, url: str, home: str, tally: Tally, number: int) -> None:
        self.browser = Browser(url, tally, "en" if number % 5 == 0 else "sv")
        self._home, self._tally, self._name = home, tally, f"Gäst {number}"
        self._chance = random.Random(number)
        self._called: set[str] = set()
        self._calls = asyncio.Queue[str]()
        self._tab = Tab(self.browser, tally, self._on_call)

    async def enter(self) -> None:
        await self._go_to(self._home)
        await asyncio.sleep(self._chance.uniform(*_TYPES))
        await self._go_to(self._home, {"name": self._name})

    async def play(self) -> None:
        """Play at each table that calls, until cancelled."""
        table_id = await self._calls.get()
        while True:
            seat = await self._go_to_table(table_id)
            await seat.is_over.wait()
            try:
                async with asyncio.timeout(self._chance.uniform(*_READS_RESULT)):
                    table_id = await self._calls.get()
            except TimeoutError:
                if self._chance.random() < _GOES_BACK:
                    await self._go_to(self._home)
                table_id = await self._calls.get()

    async def go_home(self) -> None:
        await self._tab.leave()
        self.browser.close()

    def _on_call(self, table_id: str) -> None:
        if table_id not in self._called:
            self._called.add(table_id)
            self._calls.put_nowait(table_id)

    async def _go_to(self, path: str, form: dict[str, str] | None = None) -> None:
        await self._tab.leave()
        await self._tab.run_scripts(await self.browser.open_page("tournament's page", path, form))

    async def _go_to_table(self, table_id: str) -> Seat:
        await self._tab.leave()
        page = await self.browser.open_page("table's page", f"/t/{table_id}/")
        [static] = set(re.findall(r'"(/static/[^"]*)js/table/main.js"', page))
        await self.browser.load([f"{static}js/boards/{attribute(page, 'data-game')}/board.js"])
        seat = Seat(self._tab, self._tally, table_id, self._chance)
        await asyncio.gather(self._tab.run_scripts(page), seat.sit_down())
        return seat
