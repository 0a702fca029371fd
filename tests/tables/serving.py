"""A process's event loop in the test's own thread. Nothing happens on it until the test says so."""

import asyncio
import json
import time
from collections import deque
from contextlib import closing
from functools import partial
from unittest.mock import patch

from anyio import to_process

from common.database import DatabaseThreads
from common.live import loops
from games.tables.runner import sweep, table_runner
from games.tables.runner.audience import MoveRequest
from games.tables.runner.table_runner import TableRunner
from games.tables.runner.writer import Writer

_TURNS = 20  # more than any chain of tasks takes between two queries


class Client:
    """Stands for a socket, and keeps what it is told."""

    on_page = by_token = wants_log = False
    since = faces_since = recap_since = None

    def __init__(self, user):
        self.user_id = user.pk if user else None
        self.move_lock = asyncio.Lock()
        self.told = []

    async def accept(self):
        pass

    async def send_text(self, text):
        self.told.append(json.loads(text))

    def of_type(self, kind):
        return [message for message in self.told if message["type"] == kind]

    @property
    def seqs(self):
        return [state["seq"] for state in self.of_type("state")]


class SteppedProcess:
    """Its queries, and its bots' thinking, are done in turn between the loop's steps."""

    def __init__(self, clock=None):
        self.loop = asyncio.new_event_loop()
        # It creeps a little, or a timer for this very moment would never come.
        self._crept = 0.0
        self.loop.time = lambda: time.time() + self._crept
        self._clock = clock
        self._queries = deque()
        self._patches = [
            patch.object(DatabaseThreads, "run", staticmethod(self.query)),
            patch.object(table_runner, "writer", Writer()),
            patch.object(loops, "_event_loop", self.loop),
            patch.object(to_process, "run_sync", self.think),
        ]
        for one in self._patches:
            one.start()

    async def query(self, work, *args):
        """In place of the database's threads, which cannot see into the test's transaction."""
        self._queries.append((answer := self.loop.create_future(), partial(work, *args)))
        return await answer

    async def think(self, *work, **options):
        """In place of a child process."""
        return await self.query(*work)

    def open_runner(self, game, *users):
        """A runner, as another server would have, and a client of it for each user."""
        runner, clients = TableRunner(game.id), [Client(user) for user in users]
        self.run(*map(runner.subscribe, clients))
        return runner, *clients

    def offer(self, runner, client, kind, **fields):
        """To be run: the client's move, on the position that the runner has now."""
        seat, seq = runner.audience.seat_of(client), runner.state.seq
        move = {"seat": seat, "type": kind} | fields
        return runner.play(client, MoveRequest(id=f"{kind} {seq}", seq=seq, move=move), 0)

    def hear(self, runner, *hints):
        self.run(*map(runner.follow, hints))

    def wait(self, seconds):
        self._clock.shift(seconds)
        self.run()

    def run(self, *work):
        """Begin it all at once, and go on until only timers are left."""
        tasks = [self.loop.create_task(one) for one in work]
        self.turn()
        while self._queries:
            answer, query = self._queries.popleft()
            try:
                answer.set_result(query())
            except Exception as error:
                answer.set_exception(error)
            self.turn()
        return [task.result() for task in tasks]

    def turn(self):
        """Go on until everything waits for the database or a timer."""
        for _ in range(_TURNS):
            self._crept += 3e-7
            self.loop.call_soon(self.loop.stop)
            self.loop.run_forever()

    def close(self):
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.turn()
        self.loop.close()
        for one in reversed(self._patches):
            one.stop()


def run_task(runner, seq=None):
    """Run a table's Celery task, and all that is due after it. The timers that it sets are lost."""
    with closing(SteppedProcess()) as worker:
        worker.run(runner.run_due(seq, in_worker=True))


def run_sweep():
    with closing(SteppedProcess()) as server, patch.object(sweep, "runner_for", TableRunner):
        server.run(sweep.sweep_tables())
