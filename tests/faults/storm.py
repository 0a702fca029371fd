"""The faults. Each strikes, lasts a moment, and is healed before the next."""

import contextlib
import itertools
import random
import signal
import time

import redis
from celery import Celery

from common.queues import PACED, SLOW
from tests.faults.audit import check_stored
from tests.faults.evidence import accepted_by, read_log
from tests.live.client import eventually

# Longer than any clock of the run.
BLACKOUT_SECONDS = 22


class Storm:
    def __init__(self, cluster, club, seed):
        self.cluster, self.club, self.chance = cluster, club, random.Random(seed)
        self.log = []
        self.kinds = {
            "kill a server": lambda: self._kill(self.chance.choice(cluster.servers)),
            "freeze a server": lambda: self._freeze(self.chance.choice(cluster.servers)),
            "kill a worker": lambda: self._kill(self.chance.choice(cluster.workers)),
            "freeze a worker": lambda: self._freeze(self.chance.choice(cluster.workers)),
            "kill beat": lambda: self._kill(cluster.beat),
            "freeze beat": lambda: self._freeze(cluster.beat),
            "restart PostgreSQL": self._restart_postgres,
            "restart Redis": lambda: self._kill(cluster.redis),
            "empty Redis": lambda: self._tell_redis("FLUSHALL"),
            "drop fan-out": self._drop_fan_out,
            "repeat tasks": self._repeat_tasks,
            "cut clients": self._cut_clients,
            "stall clients": self._stall_clients,
        }
        # Only these outlast a clock. They take too long for a short run.
        self.blackouts = {
            "all servers are away": self._lose_the_servers,
            "PostgreSQL is away": lambda: self._restart_postgres(BLACKOUT_SECONDS),
        }

    def blow(self, count):
        """Every kind comes once before any comes again. One in fifty is a blackout."""
        eventually(lambda: len({table for table, *_ in accepted_by(self.club)}) >= 3, "play")
        coming, blackouts = [], itertools.cycle(self.blackouts)
        for number in range(1, count + 1):
            # One that began now would be played mostly after the storm.
            self.club.last_tournament = count - number < len(self.kinds)
            coming = coming or self.chance.sample(list(self.kinds), len(self.kinds))
            kind = coming.pop() if number % 50 != 25 else next(blackouts)
            self.log.append(kind)
            (self.kinds | self.blackouts)[kind]()
            time.sleep(self.chance.uniform(0, 0.5))
            assert not self.club.failures, self.club.failures
            for process in (*self.cluster.servers, *self.cluster.workers, self.cluster.beat):
                assert process.running, process.log_text()[-2000:]
            # In this order, since play goes on.
            accepted = accepted_by(self.club)
            check_stored(accepted, read_log(self.cluster))

    def _last(self, seconds=None):
        time.sleep(seconds or self.chance.uniform(0.2, 2.5))

    def _kill(self, process):
        process.kill()
        process.start()

    def _freeze(self, process):
        process.send(signal.SIGSTOP)
        try:
            self._last()
        finally:
            process.send(signal.SIGCONT)

    def _restart_postgres(self, seconds=None):
        # Its own way to crash: every process quits at once, and the start recovers from the log.
        self.cluster.postgres.stop(signal.SIGQUIT)
        self._last(seconds)
        self.cluster.postgres.start()

    def _lose_the_servers(self):
        for server in self.cluster.servers:
            server.kill()
        time.sleep(BLACKOUT_SECONDS)
        for server in self.cluster.servers:
            server.launch()
        for server in self.cluster.servers:
            server.wait_until_ready()

    def _tell_redis(self, *command):
        with redis.Redis.from_url(self.cluster.redis.url) as client:
            return client.execute_command(*command)

    def _drop_fan_out(self):
        self._tell_redis("ACL", "LOG", "RESET")
        self._tell_redis("ACL", "SETUSER", "default", "-publish")
        eventually(lambda: self._tell_redis("ACL", "LOG"), "a message to drop")
        self._last()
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

    def _cut_clients(self):
        for player in self.chance.sample(self.club.players, 6):
            player.cut()

    def _stall_clients(self):
        for player in self.chance.sample(self.club.players, 6):
            player.stalled_until = time.monotonic() + self.chance.uniform(0.5, 2.5)
