"""The PostgreSQL and Redis of a run, and Django set up on them in this process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import django
from django.core.management import call_command

from tests.servers.environment import forget_site_settings
from tests.servers.stores import Postgres, Redis, scratch_postgres


@dataclass(frozen=True)
class Stores:
    folder: Path
    postgres: Postgres
    redis: Redis


@contextmanager
def running_stores(folder: Path) -> Iterator[Stores]:
    with scratch_postgres() as postgres, Redis(folder) as redis:
        forget_site_settings()
        os.environ.update(
            DATABASE_URL=postgres.url,
            REDIS_URL=redis.url,
            RAVSPEL_DATA=str(folder / "data"),
            DJANGO_SETTINGS_MODULE="config.settings",
            # Tables are made and counted between the measurements, where blocking does no harm.
            DJANGO_ALLOW_ASYNC_UNSAFE="1",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        yield Stores(folder, postgres, redis)
