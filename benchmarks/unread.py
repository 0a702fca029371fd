"""What a server holds for a bulk request that is never read: `python -m benchmarks.unread`."""

import shutil
import socket
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
import httpx
import psutil

from games.engine import GAMES
from tests.servers.copied_matches import copy_matches
from tests.servers.ports import HOST
from tests.servers.process import run
from tests.servers.sites import RAVSPEL, embedded_site

ROUTE = "/api/v1/records/"
_MATCHES = 1000
_QUIET_SECONDS, _QUIET_SHARE, _PATIENCE = 1, 0.15, 120


@click.command()
@click.option("--requests", type=click.IntRange(1, 100), default=20, show_default=True)
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="CHECKOUT",
    help="Also measure this earlier checkout's .venv/bin/ravspel, on the same data.",
)
def main(requests: int, against: Path | None) -> None:
    """Ask an embedded site for 1,000 records many times, read nothing, and weigh the server."""
    programs = {"this checkout": RAVSPEL}
    if against:
        programs = {str(against): against / ".venv/bin/ravspel"} | programs
    if missing := [str(program) for program in programs.values() if not program.exists()]:
        raise click.ClickException(f"There is no {missing[0]}. Run bin/setup in that checkout.")
    with tempfile.TemporaryDirectory(prefix="ravspel-unread-") as scratch:
        # The earlier program makes the data, since the later one can migrate it.
        data = _make_data(Path(scratch), next(iter(programs.values())))
        for number, (name, program) in enumerate(programs.items()):
            folder = Path(scratch, str(number))
            shutil.copytree(data, folder / "data")
            # The demo's bots all but stand still, so that only the requests move the memory.
            settings = {"RAVSPEL_BULK_READS_PER_MINUTE": 1000, "RAVSPEL_TIME_SCALE": 1000}
            with embedded_site(folder, program=program, **settings) as site:
                click.echo(f"{name}: {_measure(site, requests)}")


def _make_data(folder: Path, program: Path) -> Path:
    site = embedded_site(folder, program=program)
    run([program, "demo", "--matches", 3 * len(GAMES)], env=site.env, cwd=folder)
    copy_matches(site, _MATCHES)
    return Path(site.data)


def _measure(site: Any, requests: int) -> str:
    server = psutil.Process(site.pid)
    # A short answer loads the code, and frees no memory that the long ones could use again.
    httpx.get(f"{site.url}{ROUTE}?limit=1", trust_env=False, timeout=60).raise_for_status()
    _wait_until_quiet(server)
    before = server.memory_info().rss
    with ExitStack() as stack:
        clients = [stack.enter_context(_ask(site.port)) for _ in range(requests)]
        _wait_until_quiet(server)
        held = (server.memory_info().rss - before) / requests
        if any(client.recv(12, socket.MSG_WAITALL) != b"HTTP/1.1 200" for client in clients):
            raise click.ClickException("A request was refused.")
    _wait_until_quiet(server)
    began = _cpu_seconds(server)
    whole = httpx.get(f"{site.url}{ROUTE}", trust_env=False, timeout=60).raise_for_status().content
    took = _cpu_seconds(server) - began
    return (
        f"an unread request holds {held / 1e6:.2f} MB; "
        f"read to its end, it is {len(whole) / 1e6:.1f} MB and {took:.2f} s of CPU"
    )


def _ask(port: int) -> socket.socket:
    client = socket.create_connection((HOST, port), timeout=60)
    client.sendall(f"GET {ROUTE} HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())
    return client


def _cpu_seconds(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:2])


def _wait_until_quiet(server: psutil.Process) -> None:
    for _ in range(_PATIENCE):
        began = _cpu_seconds(server)
        time.sleep(_QUIET_SECONDS)
        if _cpu_seconds(server) - began < _QUIET_SHARE * _QUIET_SECONDS:
            return
    raise click.ClickException("The server did not come to rest.")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.unread")
