"""The command that puts live tables under load."""

import asyncio
import gc
import resource
import signal
import tempfile
from collections.abc import AsyncIterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from benchmarks.load.stores import running_stores
from games.engine import GAMES

# By the module that has each. Those need Django, which is set up once the stores run.
PARTS = {
    "instant": "cost",
    "normal": "cost",
    "crowd": "cost",
    "quiet": "cost",
    "spread": "cost",
    "memory": "memory",
    "tables": "growth",
    "history": "growth",
    "length": "growth",
    "bots": "bots",
    "races": "races",
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)), metavar="[PART]...")
@click.option("--game", type=click.Choice(list(GAMES)), default="fox", show_default=True)
@click.option(
    "--seconds",
    type=click.IntRange(1, 600),
    default=60,
    show_default=True,
    help="How long a steady load is watched.",
)
def main(parts: Sequence[str], game: str, seconds: int) -> None:
    """Measure these parts, or all, which takes an hour or more.

    The peer is boardgame.io, and the floor is bare daphne. docs/performance.md has the methods.

    \b
    instant  a move's CPU at busy tables, against the peer and the floor
    normal   the same at 1,000 tables with clocks, as fast as their pace allows
    crowd    those tables at 500 moves a second: CPU, latency and memory
    quiet    a tenth of the crowd
    spread   the crowd, with two seats of each table on a second web server
    memory   memory over 10,000 matches
    tables   a move and a reconnect with ten times the tables
    history  the same with ten times the stored matches
    length   the same in a match of FOX! ten times as long
    bots     how late bots move at 200 tables
    races    who wins the throws of FOX! over a quick and a slow connection
    """
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (16384, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    # So that the servers are stopped, as they are after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, running_stores(Path(folder)) as stores:
        for part in parts or PARTS:
            measure = getattr(import_module(f"benchmarks.load.{PARTS[part]}"), part)
            # A collection in this process would count as the server's delay.
            gc.collect()
            gc.disable()
            asyncio.run(_report(part, measure(stores, game, seconds)))


async def _report(part: str, lines: AsyncIterator[str]) -> None:
    """Print a part's lines. An error in any callback ends the run, since it spoils the figures."""
    failed = asyncio.get_running_loop().create_future()

    def fail(_: object, context: dict[str, Any]) -> None:
        if not failed.done():
            failed.set_exception(context.get("exception") or RuntimeError(context["message"]))

    async def echo() -> None:
        async for line in lines:
            click.echo(f"{part}: {line}")

    asyncio.get_running_loop().set_exception_handler(fail)
    work = [failed, asyncio.create_task(echo())]
    for ended in (await asyncio.wait(work, return_when=asyncio.FIRST_COMPLETED))[0]:
        ended.result()


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.load")
