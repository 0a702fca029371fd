import itertools

import psycopg
import pytest

from tests.live.conftest import _close_sockets  # noqa: F401

# The cluster itself uses Redis's databases 0 to 3.
_numbers = itertools.count(4)


@pytest.fixture(scope="session")
def new_stores(cluster):
    """Makes the settings of an empty site, in the cluster's PostgreSQL and Redis."""

    def make():
        number = next(_numbers)
        with psycopg.connect(cluster.postgres.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{number}")
        return {
            "DATABASE_URL": f"{cluster.postgres.url.rpartition('/')[0]}/site{number}",
            "REDIS_URL": f"{cluster.redis.url}/{number}",
        }

    return make
