"""The kinds of fault. Each strikes one part of the cluster, lasts a moment, and is healed."""

import contextlib
import re
import signal
import threading
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

import psycopg
import redis
from celery import Celery

from common.queues import PACED, SLOW
from tests.live.client import eventually
from tests.servers.full_disk import CAN_FILL_DISK, full_disk
from tests.servers.process import START_SECONDS, ServerError

# Longer than any clock of the run.
BLACKOUT_SECONDS = 22
HOUR = 3600

# A process says one of these if it finds a store away at its start, or loses it while starting.
_STORE_WAS_AWAY = re.compile("Cannot |Lost the database")
# A disk that is nearly full: a row can still be changed in place, but the log cannot grow.
_REFUSE_MOVES = """
CREATE OR REPLACE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON tables_loggedmove FOR EACH ROW EXECUTE FUNCTION no_room()
"""


class Fault(NamedTuple):
    kind: str
    part: object  # no other fault strikes it meanwhile
    strike: Callable[[], None]


class Faults:
    def __init__(self, cluster, club, chance):
        self.cluster, self.club, self.chance = cluster, club, chance

    def one_of_each(self):
        """In a random order. All is drawn here, so that the seed decides it."""
        cluster, chance = self.cluster, self.chance
        postgres, clients = cluster.postgres, [*self.club.players, *self.club.spectators]

        def moment():
            return chance.uniform(0.2, 2.5)

        def fault(kind, part, strike, *arguments):
            return Fault(kind, part, partial(strike, *arguments))

        faults = [
            fault("restart PostgreSQL", postgres, self._restart_postgres, moment()),
            fault("no room for moves", postgres, self._refuse_moves, moment()),
            fault("restart Redis", cluster.redis, _kill, cluster.redis),
            fault("empty Redis", cluster.redis, self._tell_redis, "FLUSHALL"),
            fault("drop fan-out", cluster.redis, self._drop_fan_out, moment()),
            fault("repeat tasks", cluster.redis, self._repeat_tasks),
            fault("step the clock back", cluster.clock, self._step_clock, -HOUR),
            fault("step the clock forward", cluster.clock, self._step_clock, HOUR),
            fault("cut clients", self.club, _cut, chance.sample(clients, 8)),
            fault("stall clients", self.club, _stall, chance.sample(clients, 8), moment()),
        ]
        if CAN_FILL_DISK:
            faults.append(fault("fill the disk", postgres, self._fill_disk))
        groups = {"a server": cluster.servers, "a worker": cluster.workers, "beat": [cluster.beat]}
        for name, processes in groups.items():
            one, other = chance.choice(processes), chance.choice(processes)
            faults.append(fault(f"kill {name}", one, _kill, one))
            faults.append(fault(f"freeze {name}", other, _freeze, other, moment()))
        chance.shuffle(faults)
        return faults

    def blackouts(self):
        """The faults that outlast a clock. They take too long for a short run."""
        strikes = {
            "all servers are away": self._lose_the_servers,
            "PostgreSQL is away": partial(self._restart_postgres, BLACKOUT_SECONDS),
            "no room for long": self._refuse_moves_for_long,
        }
        return [Fault(kind, self.cluster, strike) for kind, strike in strikes.items()]

    def _restart_postgres(self, seconds):
        # Its own way to crash: every process quits at once, and the start recovers from the log.
        self.cluster.postgres.stop(signal.SIGQUIT)
        time.sleep(seconds)
        self.cluster.postgres.start()

    def _fill_disk(self):
        """PostgreSQL fails in the middle of a commit, cannot recover either, and gives up."""
        postgres = self.cluster.postgres
        with full_disk(postgres):
            eventually(lambda: not postgres.running, "PostgreSQL to fail to write")
        postgres.start()

    def _refuse_moves(self, seconds):
        postgres = self.cluster.postgres
        printed = len(postgres.log_text())
        with psycopg.connect(postgres.url, autocommit=True) as database:
            database.execute(_REFUSE_MOVES)
            time.sleep(seconds)
            eventually(lambda: "No space left" in postgres.log_text()[printed:], "a move to fail")
            database.execute("DROP TRIGGER no_room ON tables_loggedmove")

    def _refuse_moves_for_long(self):
        """People are slower than the site to see that there is room again."""
        threading.Timer(BLACKOUT_SECONDS - 1, _stall, [self.club.players, 5]).start()
        self._refuse_moves(BLACKOUT_SECONDS)

    def _lose_the_servers(self):
        for server in self.cluster.servers:
            server.kill()
        time.sleep(BLACKOUT_SECONDS)
        for server in self.cluster.servers:
            server.launch()
        for server in self.cluster.servers:
            server.wait_until_ready()

    def _step_clock(self, seconds):
        """It lasts until every table has moved, since the next step could thaw a frozen one."""
        club, clock = self.club, self.cluster.clock
        clock.step(seconds)
        # Moves that were on their way do not count.
        time.sleep(0.3)
        before = club.progress()
        if before:
            told = club.organiser.call("GET", f"tables/{min(before)}/").json()["now"]
            assert abs(datetime.fromisoformat(told).timestamp() - clock.now()) < HOUR / 2, told
        # A heartbeat must have seen this step before the next one takes it back.
        time.sleep(1)
        eventually(
            lambda: not before.items() & club.progress().items(),
            f"each of these tables to move after a step of {seconds} s: {before}",
        )

    def _tell_redis(self, *command):
        with redis.Redis.from_url(self.cluster.redis.url) as client:
            return client.execute_command(*command)

    def _drop_fan_out(self, seconds):
        self._tell_redis("ACL", "LOG", "RESET")
        self._tell_redis("ACL", "SETUSER", "default", "-publish")
        time.sleep(seconds)
        eventually(lambda: self._tell_redis("ACL", "LOG"), "a message to drop")
        self._tell_redis("ACL", "SETUSER", "default", "+publish")

    def _repeat_tasks(self):
        tables = {table for player in self.club.players for table in list(player.heard)[-2:]}
        with contextlib.closing(
            Celery(broker=f"{self.cluster.redis.url}/1", set_as_current=False)
        ) as app:
            for table in sorted(tables) * 3:
                app.send_task("tables.attend", [table, None], queue=PACED)
                app.send_task("matches.finalize", [table], queue=SLOW)
                app.send_task("tournaments.advance", queue=SLOW)


def _kill(process):
    """Kill it and start it. As under any supervisor, it starts again if a store was away."""
    process.kill()
    give_up = time.monotonic() + START_SECONDS
    while True:
        try:
            return process.start()
        except ServerError as error:
            was_away = _STORE_WAS_AWAY.search(str(error).splitlines()[-1])
            if not was_away or time.monotonic() > give_up:
                raise


def _freeze(process, seconds):
    process.send(signal.SIGSTOP)
    try:
        time.sleep(seconds)
    finally:
        process.send(signal.SIGCONT)


def _cut(clients):
    for client in clients:
        client.cut()


def _stall(clients, seconds):
    for client in clients:
        client.stalled_until = time.monotonic() + seconds
