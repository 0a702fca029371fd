"""Whether the servers keep anything of the matches that are over."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

import httpx

from benchmarks.load.driving import flat_out
from benchmarks.load.meter import resident_kilobytes
from benchmarks.load.site import Site, running_site
from benchmarks.load.stores import Stores
from benchmarks.load.tables import SiteTable, casually

MATCHES, BETWEEN_READINGS, LANES = 10_000, 1000, 4
_ONE_ROUND = {"seats": 2, "bots": ["easy"], "pace": "instant", "options": {"max_rounds": 1}}


async def memory(stores: Stores, game: str, seconds: float) -> AsyncIterator[str]:
    with running_site(stores, "fox", "instant", RAVSPEL_TABLES_PER_MINUTE=MATCHES) as site:
        tokens = list(site.make_players(LANES).values())
        for played in range(BETWEEN_READINGS, MATCHES + 1, BETWEEN_READINGS):
            await asyncio.gather(*(_play(site, one, BETWEEN_READINGS // LANES) for one in tokens))
            await site.settle()
            sizes = (
                f"{name} {resident_kilobytes(site.pids[name]) / 1000:.1f} MB"
                for name in ("web", "worker", "Redis")
            )
            yield f"after {played} matches: {', '.join(sizes)}"


async def _play(site: Site, token: str, matches: int) -> None:
    """Play matches, each made through the API, played over a new socket, and finalized."""
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(headers=headers, trust_env=False, timeout=60) as http:
        for _ in range(matches):
            made = await http.post(f"{site.url}/api/v1/tables/", json={"game": "fox", **_ONE_ROUND})
            table = SiteTable(site.ws_urls, made.raise_for_status().json()["id"], [token])
            table.policy, table.has_rivals = partial(casually, calls=1 / 3), True
            await table.connect()
            await flat_out([table], 1)
            await table.close()
