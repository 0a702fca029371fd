"""Putting a backup in the place of the database's data: all of it, or nothing."""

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

from config.backups.file_format import FORMAT, Head, Section, is_left_out, models_at
from config.backups.restarting import site_cleared
from config.env import startup, variables
from config.env.data_folder import StartupError, keep_secret_key
from games.matches.demo import has_data

_AT_A_TIME = 500
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, KeyError, FieldDoesNotExist, ValidationError)


def restore_backup(source: IO[bytes], *, replace: bool) -> int:
    """Returns the number of rows. The source must be seekable."""
    with gzip.GzipFile(fileobj=source, mode="rb") as lines, ExitStack() as stack:
        with _changing_nothing():
            # Whatever can be refused is refused before the site is disturbed.
            head = msgspec.json.decode(lines.readline(), type=Head)
            _require_fit(head)
            models = models_at(head.migrations)
            _require_room(replace)
            _check_sum(lines)
            stack.enter_context(site_cleared())
            # Somebody may have signed up since.
            _require_room(replace)
            count = _restore(head, models, lines)
        if not variables.text("RAVSPEL_SECRET_KEY"):
            keep_secret_key(settings.DATA_FOLDER, head.secret_key)
        startup.migrate()
    return count


@contextmanager
def _changing_nothing() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, msgspec.DecodeError) as error:
        raise StartupError("That is no backup, or a damaged one. Nothing was changed.") from error
    except DatabaseError as error:
        reason = str(error).splitlines()[0]
        raise StartupError(f"The database refused it: {reason}. Nothing was changed.") from error


def _check_sum(lines: gzip.GzipFile) -> None:
    """gzip raises at the end of a file that is cut or damaged."""
    start = lines.tell()
    lines.seek(0, os.SEEK_END)
    lines.seek(start)


def _require_fit(head: Head) -> None:
    if head.format != FORMAT:
        raise StartupError(f"The backup's format is {head.format}; this version reads {FORMAT}.")
    if variables.text("RAVSPEL_SECRET_KEY") not in ("", head.secret_key):
        raise StartupError(
            "RAVSPEL_SECRET_KEY is not the key that the backup's second factors and letters are "
            "encrypted with. That key is in its first line: gzip -dc FILE | head -1"
        )


def _require_room(replace: bool) -> None:
    if not (replace or startup.is_new_database()) and has_data():
        raise StartupError("The database has accounts or tables. To erase them, add --replace.")


def _restore(head: Head, models: dict[str, type[Model]], lines: Iterator[bytes]) -> int:
    count = 0
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_own_tables()
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        order = dict.fromkeys(node for end in head.migrations for node in graph.forwards_plan(end))
        executor.migrate(head.migrations, [(graph.nodes[node], False) for node in order])
        for section, rows in _batches(lines):
            if not is_left_out(model := models[section.model]):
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
        if rows and (isinstance(line, Section) or len(rows) == _AT_A_TIME):
            yield section, rows
            rows = []
        if isinstance(line, Section):
            section = line
        else:
            rows.append(line)
    if rows:
        yield section, rows


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """In plain SQL, since Django would put the present time in each `auto_now_add` column."""
    fields: list[Any] = [model._meta.get_field(column) for column in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})",
            [[_stored(*pair) for pair in zip(fields, row, strict=True)] for row in rows],
        )


def _stored(field: Any, value: Any) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return field.get_db_prep_value(None, connection)  # JSON's null, not SQL's
    return field.get_db_prep_save(field.to_python(value), connection)
