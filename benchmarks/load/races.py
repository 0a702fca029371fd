"""Who wins the throws of FOX!, when two are equally quick and their connections are not."""

import asyncio
import math
import random
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial

from benchmarks.load import SEATS
from benchmarks.load.driving import Pacer, close, until
from benchmarks.load.runs import THINK_SECONDS, fill
from benchmarks.load.site import running_site
from benchmarks.load.stores import Stores
from benchmarks.load.tables import Message, SiteTable, casually

TABLES, RACES = 400, 2000
ROUND_TRIPS = {0: 0.020, 2: 0.140}  # by seat. The other two lay the targets
REACTION = 0.45, 0.06  # a person's mean and standard deviation, in seconds


class _Racers:
    """Two seats that both throw at each target that neither laid, if both still may."""

    def __init__(self, table: SiteTable, wins: Counter[int]) -> None:
        self._table, self._wins = table, wins
        self._chance = random.Random(table.id)
        self._targets = dict.fromkeys(ROUND_TRIPS, math.inf)  # each seat's latest
        self._racing = False

    def see(self, seat: int, state: Message) -> None:
        if seat not in ROUND_TRIPS or state.move is None:
            return
        view, referees = state.view, seat == min(ROUND_TRIPS)
        if referees and self._racing and state.move["type"] == "throw":
            self._wins[state.move["seat"]] += 1
            self._racing = False
        is_new, self._targets[seat] = view.target > self._targets[seat], view.target
        both_may = all(one in view.throwers and view.slots(one) for one in ROUND_TRIPS)
        if is_new and both_may and state.move["seat"] not in ROUND_TRIPS:
            if referees:
                self._racing = True
            card = {"owner": seat, "slot": view.slots(seat)[0], "target": view.target}
            throw = self._table.message_of({"seat": seat, "type": "throw", **card}, state.seq)
            reaction = self._chance.gauss(*REACTION)
            asyncio.get_running_loop().call_later(reaction, self._table.wires[seat].send, throw)


async def races(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    wins: Counter[int] = Counter()
    with running_site(stores, "fox", "normal") as site:
        # A seat may miss only three times in a round, so the rounds are kept short.
        site.policy = partial(casually, calls=1 / 8)
        site.lags = [ROUND_TRIPS.get(seat, 0) / 2 for seat in range(SEATS)]
        pacer = Pacer(1, THINK_SECONDS)
        tables = await fill(site, TABLES, pacer)
        pacer.rate = TABLES
        for table in tables:
            table.has_rivals, table.on_state = True, _Racers(table, wins).see
        await until(lambda: wins.total() >= RACES or all(table.is_over for table in tables))
        pacer.stop()
        await close(tables)
    count = wins.total()
    shares = (
        f"{1000 * trip:.0f} ms wins {wins[seat] / count:.1%}" for seat, trip in ROUND_TRIPS.items()
    )
    yield f"{count} races: {', '.join(shares)} (± {0.98 / math.sqrt(count):.1%})"
