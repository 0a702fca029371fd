"""Writes a backup from one snapshot of the database, while the site keeps running."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import msgspec
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.backups.file_format import FORMAT, Header, Section, is_excluded, models_at
from config.env.data_folder import StartupError

DRAFT_PREFIX = ".ravspel-"


def write_backup_file(file: Path) -> int:
    """Write a private draft and rename it, so that `file` is never a partial backup."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=DRAFT_PREFIX) as folder:
        draft = Path(folder) / "backup"
        draft.touch(mode=0o600)
        with draft.open("wb") as target:
            rows = write_backup(target)
            target.flush()
            os.fsync(target.fileno())
        draft.replace(file)
    return rows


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
    try:
        with _reading_transaction():
            yield
    except DatabaseError as error:
        raise StartupError(f"Cannot read the database: {str(error).splitlines()[0]}") from error


@contextmanager
def _reading_transaction() -> Iterator[None]:
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # By the site's settings, a transaction would take the write lock as it begins.
    sqlite: Any = connection
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite.transaction_mode = usual
