"""Replaces the database's data with a backup's, in one transaction."""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import msgspec
from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField, Model

from config.backups.file_format import FORMAT, Header, Section, is_excluded, models_at
from config.backups.restarting import exclusive_access
from config.env import startup, variables
from config.env.data_folder import StartupError, keep_secret_key
from games.matches.demo import has_data

_BATCH_SIZE = 500
_BAD_FILE_ERRORS = (
    OSError,
    EOFError,
    zlib.error,
    ValueError,
    KeyError,
    FieldDoesNotExist,
    ValidationError,
)


def restore_backup(source: IO[bytes], *, replace: bool) -> int:
    """Restore a backup from a seekable file, and return the number of rows."""
    with gzip.GzipFile(fileobj=source, mode="rb") as lines, ExitStack() as stack:
        with _errors_reported():
            # Run every check before the site is made to stop.
            header = msgspec.json.decode(lines.readline(), type=Header)
            _require_compatible(header)
            models = models_at(header.migrations)
            _require_empty_or_replace(replace)
            _verify_checksum(lines)
            stack.enter_context(exclusive_access())
            # Check again, since somebody may have signed up in the meantime.
            _require_empty_or_replace(replace)
            count = _restore(header, models, lines)
        if not variables.text("RAVSPEL_SECRET_KEY"):
            keep_secret_key(settings.DATA_FOLDER, header.secret_key)
        startup.migrate()
    return count


@contextmanager
def _errors_reported() -> Iterator[None]:
    """Turn the errors of a damaged file or of the database into a one-line StartupError."""
    try:
        yield
    except (*_BAD_FILE_ERRORS, msgspec.DecodeError) as error:
        raise StartupError("That is no backup, or a damaged one. Nothing was changed.") from error
    except DatabaseError as error:
        reason = str(error).splitlines()[0]
        raise StartupError(f"The database refused it: {reason}. Nothing was changed.") from error


def _verify_checksum(lines: gzip.GzipFile) -> None:
    """Read to the end and rewind, so that gzip raises if the file is cut short or damaged."""
    start = lines.tell()
    lines.seek(0, os.SEEK_END)
    lines.seek(start)


def _require_compatible(header: Header) -> None:
    if header.format != FORMAT:
        raise StartupError(f"The backup's format is {header.format}; this version reads {FORMAT}.")
    if variables.text("RAVSPEL_SECRET_KEY") not in ("", header.secret_key):
        raise StartupError(
            "RAVSPEL_SECRET_KEY is not the key that the backup's second factors and letters are "
            "encrypted with. That key is in its first line: gzip -dc FILE | head -1"
        )


def _require_empty_or_replace(replace: bool) -> None:
    if not (replace or startup.is_new_database()) and has_data():
        raise StartupError("The database has accounts or tables. To erase them, add --replace.")


def _restore(header: Header, models: dict[str, type[Model]], lines: Iterator[bytes]) -> int:
    count = 0
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_own_tables()
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        order = dict.fromkeys(
            node for end in header.migrations for node in graph.forwards_plan(end)
        )
        executor.migrate(header.migrations, [(graph.nodes[node], False) for node in order])
        for section, rows in _batches(lines):
            if not is_excluded(model := models[section.model]):
                _insert(model, section.columns, rows)
                count += len(rows)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            connection.cursor().execute(statement)
    return count


def _drop_own_tables() -> None:
    own = {*connection.introspection.django_table_names(), "django_migrations"}
    tables = map(connection.ops.quote_name, own & set(connection.introspection.table_names()))
    with connection.cursor() as cursor:
        for table in tables:
            if connection.vendor == "sqlite":
                cursor.execute(f"DROP TABLE {table}")
                continue
            # A trigger's function would outlive its table, and its migration makes it again.
            cursor.execute(
                """SELECT DISTINCT tgfoid::regproc::text FROM pg_trigger
                WHERE tgrelid = %s::regclass AND NOT tgisinternal""",
                [table],
            )
            for (function,) in cursor.fetchall():
                cursor.execute(f"DROP FUNCTION {function} CASCADE")
            cursor.execute(f"DROP TABLE {table} CASCADE")


def _batches(lines: Iterator[bytes]) -> Iterator[tuple[Section, list[list[Any]]]]:
    section, rows = Section("", []), list[list[Any]]()
    decoder = msgspec.json.Decoder(Section | list[Any])
    for line in map(decoder.decode, lines):
        if rows and (isinstance(line, Section) or len(rows) == _BATCH_SIZE):
            yield section, rows
            rows = []
        if isinstance(line, Section):
            section = line
        else:
            rows.append(line)
    if rows:
        yield section, rows


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """Insert rows in plain SQL, since Django would overwrite each `auto_now_add` column."""
    fields: list[Any] = [model._meta.get_field(column) for column in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})",
            [[_db_value(*pair) for pair in zip(fields, row, strict=True)] for row in rows],
        )


def _db_value(field: Any, value: Any) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(None, connection)  # JSON's null, not SQL's
    return field.get_db_prep_save(field.to_python(value), connection)
