"""How long a lone FOX! player waits between turns: `python -m benchmarks.waiting`."""

import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from tests.live.client import Account
from tests.servers.sites import embedded_site

TABLES = 4  # for each way of playing, all at once
REACTION_SECONDS = 0.5
WAYS = [("relaxed", False), ("brisk", False), ("brisk", True)]  # the pace, and `no_throw`


@click.command()
@click.option("--seconds", type=click.IntRange(10, 600), default=120, show_default=True)
def main(seconds: int) -> None:
    """Play against three medium bots on an embedded site, and time the waits between turns.

    The person moves at once, never calls or throws, and sends `no_throw` half a second after each
    target if that is measured. A wait lasts from their turn's last move to their next turn.
    """
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(Path(folder), RAVSPEL_TIME_SCALE="1") as site,
        ThreadPoolExecutor(TABLES * len(WAYS)) as threads,
    ):
        person = Account(site, "person", site.token("person"))  # type: ignore[no-untyped-call]
        runs = {
            way: [threads.submit(_play, person, *way, seconds) for _ in range(TABLES)]
            for way in WAYS
        }
        for (pace, no_throw), tables in runs.items():
            waits = [wait for table in tables for wait in table.result()]
            click.echo(
                f"{pace}{' with no_throw' * no_throw}: median {statistics.median(waits):.1f} s, "
                f"longest {max(waits):.1f} s, of {len(waits)} waits"
            )


def _play(person: Any, pace: str, no_throw: bool, seconds: float) -> list[float]:
    socket = person.connect(person.make_table(bots=["medium"] * 3, pace=pace))
    end, seq, target, moved_at = time.monotonic() + seconds, 0, 0, None
    waits: list[float] = []
    while time.monotonic() < end:
        state = socket.latest("state", lambda state, seen=seq: state["seq"] > seen)
        seq, view = state["seq"], state["view"]
        if view["finished"]:
            break
        if no_throw and view["target"] != target:
            message = {"type": "no_throw", "target": (target := view["target"])}
            threading.Timer(REACTION_SECONDS, socket.send, [message]).start()
        if view["phase"] == "over":
            moved_at = None
            socket.send({"type": "continue", "seq": seq})
        elif state["legal"]:
            if view["phase"] == "turn" and moved_at:
                waits.append(time.monotonic() - moved_at)
            move = state["legal"][-1 if view["phase"] == "drawn" else 0]
            socket.move(move.pop("type"), seq=seq, **move)
            in_turn = view["phase"] not in ("ready", "turn")
            moved_at = time.monotonic() if in_turn else None
    time.sleep(REACTION_SECONDS)
    socket.close()
    return waits


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.waiting")
