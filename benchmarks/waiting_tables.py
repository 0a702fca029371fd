"""What waiting tables over days cost the site: `python -m benchmarks.waiting_tables`."""

import os
import statistics
import tempfile
import time
import uuid
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

import click

from tests.servers.environment import forget_site_settings

SIZES = (10_000, 100_000)
_TABLES_EACH = 20
_TURNS = 60


@click.command()
def main() -> None:
    """Measure the sweep, the home page and more, with 10,000 and then 100,000 waiting tables."""
    forget_site_settings()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RAVSPEL_DATA"] = folder
        from config.env import startup

        startup.set_up_django()
        startup.migrate()
        player = _add_tables(SIZES[0])
        few = {name: _time(work) for name, work in _work_for(player).items()}
        _add_tables(SIZES[1] - SIZES[0])
        for name, work in _work_for(player).items():
            many = _time(work)
            click.echo(f"{name}: {few[name]:.2f} and {many:.2f} ms, {many / few[name]:.2f} ×")


def _add_tables(count: int) -> Any:
    """Add matches of two that are due within a day, and return one of their players."""
    from django.db import transaction
    from django.utils import timezone

    from accounts.models import User
    from games.tables.models import Seat, Status, Table
    from games.tables.state.timing import Timing

    now = timezone.now()
    timing = Timing(wait="turn", since=now.timestamp(), awaited=(0,)).write()
    terms = {"game": "svalta_rav", "rules_version": 1, "options": {}, "size": 2, "secret": "0"}
    terms |= {"pace": "days", "turn_hours": 24, "status": Status.PLAYING, "started_at": now}
    with transaction.atomic():
        users = User.objects.bulk_create(
            User(username=uuid.uuid4().hex, is_guest=True, guest_name="Gäst")
            for _ in range(2 * count // _TABLES_EACH)
        )
        tables = Table.objects.bulk_create(
            Table(
                id=uuid.uuid4().hex,
                private=number % 2 == 0,
                timing=timing,
                due_at=now + timedelta(hours=2 + 22 * number / count),
                **terms,
            )
            for number in range(count)
        )
        Seat.objects.bulk_create(
            Seat(table=table, number=seat, user=users[(number + seat) % len(users)], over_days=True)
            for number, table in enumerate(tables)
            for seat in range(2)
        )
    return users[0]


def _work_for(player: Any) -> dict[str, Callable[[], object]]:
    from django.test import Client

    from games.lobby.listing import read_lists_version
    from games.lobby.live.notices import read_notices
    from games.tables.models import LIVE
    from games.tables.store.due import claim_overdue, next_overdue_at
    from games.tables.store.heartbeats import store_heartbeat

    client = Client(headers={"Host": "localhost"})
    client.force_login(player)
    assert client.get("/").text.count('id="table-') == _TABLES_EACH
    return {
        "the sweep": lambda: (next_overdue_at(*LIVE), claim_overdue(*LIVE)),
        "the home page": partial(client.get, "/"),
        "the lobby": partial(client.get, "/lobby/"),
        "the lobby's poll": read_lists_version,
        "a player's notices": partial(read_notices, [player.pk]),
        "the finalizer's watch": partial(next_overdue_at, "over"),
        "a heartbeat after an outage": partial(store_heartbeat, uuid.uuid4(), disk_was_full=True),
    }


def _time(work: Callable[[], object]) -> float:
    """The median CPU time, in milliseconds."""
    times = []
    for _ in range(_TURNS):
        began = time.process_time()
        work()
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.waiting_tables")
