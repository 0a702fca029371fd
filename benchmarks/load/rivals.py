"""What Rävspel is compared with: the peer above it, and the floor under it."""

import asyncio
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg

from benchmarks.load import SEATS
from benchmarks.load.tables import PeerTable, SiteTable, Table
from tests.servers.environment import child_environment
from tests.servers.ports import HOST, free_port
from tests.servers.process import Process
from tests.servers.stores import scratch_postgres

ROOT = Path(__file__).parents[2]
PEER = ROOT / "benchmarks" / "peer"


class _Listening(Process):  # type: ignore[misc]
    port: int

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


class Peer:
    def __init__(self, port: int, database_url: str, pids: dict[str, int], length: int) -> None:
        self.pids = pids
        self._address, self._database_url, self._length = f"{HOST}:{port}", database_url, length

    async def make_tables(self, count: int) -> list[Table]:
        lobby = f"http://{self._address}/games/swap/"
        async with httpx.AsyncClient(base_url=lobby, trust_env=False, timeout=60) as http:
            return [await self._make_table(http) for _ in range(count)]

    async def _make_table(self, http: httpx.AsyncClient) -> Table:
        match = (await http.post("create", json={"numPlayers": SEATS})).json()["matchID"]
        credentials = []
        for seat in map(str, range(SEATS)):
            joined = await http.post(f"{match}/join", json={"playerID": seat, "playerName": seat})
            credentials.append(joined.json()["playerCredentials"])
        return PeerTable(f"ws://{self._address}", match, credentials, self._length)

    async def count_stored(self) -> int:
        query = """SELECT coalesce(sum((state->>'_stateID')::int), 0) FROM "Games" """
        async with await psycopg.AsyncConnection.connect(self._database_url) as database:
            [(moves,)] = await (await database.execute(query)).fetchall()
        return int(moves)

    async def settle(self) -> None:
        """Wait until the peer has stored its moves, which it does after telling of them."""
        await asyncio.sleep(0.2)


@contextmanager
def running_peer(folder: Path, length: int) -> Iterator[Peer]:
    """Run the peer on a PostgreSQL of its own. Each of its matches has `length` moves."""
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=PEER, check=True)
    with scratch_postgres() as postgres:
        port = free_port()
        env = child_environment(DATABASE_URL=postgres.url, PORT=port, NODE_ENV="production")
        server = _Listening(["node", PEER / "server.js"], env=env, log=folder / "peer.log")
        server.port = port
        with server:
            yield Peer(port, postgres.url, {"node": server.pid, "PostgreSQL": postgres.pid}, length)


class _FloorTable(SiteTable):
    length = 0

    @property
    def is_over(self) -> bool:
        return self.seq >= self.length


class Floor:
    def __init__(self, port: int, pid: int, length: int) -> None:
        self.pids = {"daphne": pid}
        self._url, self._length = f"ws://{HOST}:{port}", length
        self._tables: list[Table] = []

    async def make_tables(self, count: int) -> list[Table]:
        numbers = range(len(self._tables), len(self._tables) + count)
        tables = [_FloorTable([self._url], str(number), ["none"] * SEATS) for number in numbers]
        for table in tables:
            table.length = self._length
        self._tables += tables
        return list(tables)

    async def count_stored(self) -> int:
        """The moves that it has told of, since it stores nothing."""
        return sum(max(0, table.seq) for table in self._tables)

    async def settle(self) -> None:
        """Return at once: it has no work left once it has told of a move."""


@contextmanager
def running_floor(folder: Path, length: int) -> Iterator[Floor]:
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v", "0", "-b", HOST, "-p", port]
    command.append("benchmarks.load.floor:application")
    server = _Listening(command, env=child_environment(), log=folder / "floor.log", cwd=ROOT)
    server.port = port
    with server:
        yield Floor(port, server.pid, length)
