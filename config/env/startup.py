"""Getting Django and the stores ready, with one clear line for whatever is wrong."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import django
import psycopg
import redis
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from common.database import OUTAGE_ERRORS
from config.env.data_folder import StartupError, migration_lock

_MIGRATION_LOCK = 0x52415653  # any number that other users of the database would not pick


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    import config.celery  # noqa: F401


@contextmanager
def database_errors_reported() -> Iterator[None]:
    """Stop with one line if the database goes away in the block, after it was found to answer."""
    try:
        yield
    except (psycopg.Error, *OUTAGE_ERRORS) as error:
        raise StartupError(f"Lost the database: {str(error).splitlines()[0]}") from error


def check_database() -> None:
    if connection.vendor == "postgresql":
        try:
            # Past the pool, which would only say that it has timed out.
            psycopg.connect(**connection.get_connection_params()).close()
        except psycopg.Error as error:
            reason = str(error).splitlines()[0]
            raise StartupError(f"Cannot reach the database of DATABASE_URL: {reason}") from error


def check_stores() -> None:
    check_database()
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise StartupError(f"Cannot reach the Redis of REDIS_URL: {error}") from error


def migrate(around: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
    """Bring the database up to date, inside `around`. Servers that start together take turns."""
    try:
        with migration_lock(settings.DATA_FOLDER), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            if has_unapplied_migrations():
                with around():
                    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            if connection.vendor == "postgresql":
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
            else:
                cursor.execute("PRAGMA journal_mode=WAL")
    except DatabaseError as error:
        name, reason = connection.settings_dict["NAME"], str(error).splitlines()[0]
        raise StartupError(f"Cannot prepare the database {name}: {reason}") from error
    connection.close()


@database_errors_reported()
def require_migrated() -> None:
    if has_unapplied_migrations():
        raise StartupError("The database is not up to date. Run: ravspel manage migrate")
    connection.close()


@database_errors_reported()
def prepare_accounts() -> list[str]:
    """Verify accounts on a site with no mail, and return the advice for its operator.

    While the site has no administrator, that tells how to become one.
    """
    from accounts.models import User
    from accounts.signing_up import verify_all_without_mail

    verify_all_without_mail()
    has_administrator = User.objects.filter(is_superuser=True, is_active=True).exists()
    connection.close()
    if has_administrator:
        return []
    data = shlex.quote(str(settings.DATA_FOLDER))
    # The address is not printed, since it may hold a password.
    run = "run, with the same DATABASE_URL" if settings.DATABASE_URL else "run"
    return [
        f"The site has no administrator. To become it, sign up there and then {run}:",
        f"  RAVSPEL_DATA={data} {shlex.quote(_own_command())} manage make_admin YOUR-NAME",
    ]


def _own_command() -> str:
    return sys.argv[0] if sys.argv[0].endswith("ravspel") else "ravspel"


def is_new_database() -> bool:
    return "django_migrations" not in connection.introspection.table_names()


def has_unapplied_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
