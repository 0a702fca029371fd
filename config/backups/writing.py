"""Writes a backup from one snapshot of the database, while the site keeps running."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import msgspec
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.backups.file_format import FORMAT, Header, Section, is_excluded, models_at


def write_backup(target: IO[bytes]) -> int:
    """Write a backup to `target`, and return the number of rows."""
    count = 0
    with _snapshot(), gzip.GzipFile("", "wb", 6, target) as packed:

        def write(line: object) -> None:
            packed.write(msgspec.json.encode(line) + b"\n")

        loader = MigrationLoader(connection)
        migrations = sorted(loader.applied_migrations)
        write(Header(FORMAT, settings.SECRET_KEY, timezone.now(), migrations))
        for label, model in models_at(migrations).items():
            if is_excluded(model):
                continue
            columns = [field.attname for field in model._meta.concrete_fields]
            write(Section(label, columns))
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator(500):
                write(row)
                count += 1
    return count


@contextmanager
def _snapshot() -> Iterator[None]:
    """Open a transaction that sees no later commit, and blocks no writer."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        # By the site's settings, a transaction would take the write lock as it begins.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
