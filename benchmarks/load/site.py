"""Rävspel under load: its web servers, one worker and beat, on empty stores."""

import asyncio
import itertools
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import click
import redis
from django.core.management import call_command
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.load import SEATS
from benchmarks.load.driving import until
from benchmarks.load.stores import Stores
from benchmarks.load.tables import Policy, SiteTable, casually
from games.engine import GAMES
from games.tables import models
from games.tables.state.timing import Timing
from games.tables.store.changes import update_timing
from tests.servers.sites import Cluster

_numbers = itertools.count()


class Site:
    """A running cluster. Its new tables get its `game`, `pace`, `bots`, `policy` and `lags`."""

    def __init__(self, cluster: Cluster, game: str, pace: str, bots: Sequence[str]) -> None:
        self.url, self.ws_urls = cluster.servers[0].url, [one.ws_url for one in cluster.servers]
        self.pids = {
            **{name: one.pid for name, one in zip(("web", "web 2"), cluster.servers, strict=False)},
            "worker": cluster.worker.pid,
            "beat": cluster.beat.pid,
            "PostgreSQL": cluster.postgres.pid,
            "Redis": cluster.redis.pid,
        }
        self.game, self.pace, self.bots = game, pace, bots
        self.policy: Policy = casually
        self.lags = [0.0] * (SEATS - len(bots))
        self._made: list[str] = []

    def make_players(self, count: int) -> dict[User, str]:
        """Make accounts, each with a token."""
        names = [f"player{next(_numbers)}" for _ in range(count)]
        users = [User(username=name, name_key=name, name_shape=name) for name in names]
        return {user: issue_token(user) for user in User.objects.bulk_create(users)}

    async def make_tables(self, count: int) -> list[SiteTable]:
        """Make full and started tables, straight in the database, which is quicker."""
        with transaction.atomic():
            return [self._make_table() for _ in range(count)]

    def _make_table(self) -> SiteTable:
        game, now = GAMES[self.game], timezone.now()
        table = models.Table(
            game=game.key,
            rules_version=game.rules_version,
            options=game.make_setup(SEATS, {}).options,
            size=SEATS,
            pace=self.pace,
            private=False,
            status=models.Status.PLAYING,
            started_at=now,
            due_at=now,
        )
        update_timing(table, Timing.restarted)
        table.save(force_insert=True)
        players = self.make_players(SEATS - len(self.bots))
        seats = [models.Seat(user=user) for user in players]
        seats += [models.Seat(bot=level, bot_name=level) for level in self.bots]
        for number, seat in enumerate(seats):
            seat.table, seat.number = table, number
        models.Seat.objects.bulk_create(seats)
        self._made.append(table.id)
        made = SiteTable(self.ws_urls, table.id, list(players.values()))
        made.policy, made.lags, made.has_rivals = self.policy, self.lags, bool(self.bots)
        return made

    async def count_stored(self) -> int:
        return models.Table.objects.filter(id__in=self._made).aggregate(n=Sum("seq"))["n"] or 0

    async def settle(self) -> None:
        """Wait until every match that is over has been finalized."""
        overdue = models.Table.objects.filter(due_at__isnull=False, status=models.Status.OVER)
        await until(lambda: not overdue.exists())


@contextmanager
def running_site(
    stores: Stores,
    game: str,
    pace: str,
    bots: Sequence[str] = (),
    servers: int = 1,
    **settings: object,
) -> Iterator[Site]:
    call_command("flush", interactive=False, verbosity=0)
    with redis.Redis.from_url(stores.redis.url) as client:
        client.flushall()
    cluster = Cluster(
        stores.folder, stores.postgres, stores.redis, RAVSPEL_TIME_SCALE=1, **settings
    )
    cluster.servers = cluster.servers[:servers]
    processes = [*cluster.servers, cluster.worker, cluster.beat]
    with ExitStack() as stack:
        for process in processes:
            stack.callback(process.kill)
            process.launch()
        for server in cluster.servers:
            server.wait_until_ready()
        try:
            yield Site(cluster, game, pace, bots)
            if any(" ERROR " in process.log_text() for process in processes):
                raise RuntimeError("The site logged an error.")
        except (Exception, asyncio.CancelledError):
            # The logs go with their folder.
            for process in processes:
                click.echo(f"{process.log.name}:\n{process.log_text()[-4000:]}", err=True)
            raise
