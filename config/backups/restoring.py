"""Putting a backup in the place of the database's data: all of it, or nothing."""

import gzip
import zlib
from collections.abc import Iterator
from typing import IO, Any

import msgspec
from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField, Model
from django.utils import timezone

from config import environment, startup
from config.backups.layout import FORMAT, Head, Section, models_at
from config.data_folder import StartupError, keep_secret_key
from games.matches.demo import has_data
from games.tables.models import Server
from games.tables.presence import DEAD

_AT_A_TIME = 500
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, KeyError, FieldDoesNotExist, ValidationError)


def restore_backup(source: IO[bytes], *, replace: bool) -> int:
    """Returns the number of rows."""
    try:
        with gzip.GzipFile(fileobj=source, mode="rb") as lines:
            head = msgspec.json.decode(lines.readline(), type=Head)
            _require_fit(head, replace)
            count = _restore(head, lines)
    except (*_DAMAGE, msgspec.DecodeError) as error:
        raise StartupError("That is no backup, or a damaged one. Nothing was changed.") from error
    except DatabaseError as error:
        reason = str(error).splitlines()[0]
        raise StartupError(f"The database refused it: {reason}. Nothing was changed.") from error
    if not environment.text("RAVSPEL_SECRET_KEY"):
        keep_secret_key(settings.DATA_FOLDER, head.secret_key)
    startup.migrate()
    return count


def _require_fit(head: Head, replace: bool) -> None:
    if head.format != FORMAT:
        raise StartupError(f"The backup's format is {head.format}; this version reads {FORMAT}.")
    if environment.text("RAVSPEL_SECRET_KEY") not in ("", head.secret_key):
        raise StartupError(
            "RAVSPEL_SECRET_KEY is not the key that the backup's second factors and letters are "
            "encrypted with. That key is in its first line: gzip -dc FILE | head -1"
        )
    if startup.is_new_database():
        return
    if _is_in_use():
        # Servers and workers keep positions in memory, and would play on from them.
        raise StartupError("A site is running on this database. Stop it, or restore to another.")
    if not replace and has_data():
        raise StartupError("The database has accounts or tables. To erase them, add --replace.")


def _is_in_use() -> bool:
    if connection.vendor == "sqlite":
        return Server.objects.filter(seen_at__gt=timezone.now() - DEAD).exists()
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
            AND starts_with(application_name, 'ravspel-')
            AND application_name <> current_setting('application_name')"""
        )
        return cursor.fetchone() is not None


def _restore(head: Head, lines: Iterator[bytes]) -> int:
    models, count = models_at(head.migrations), 0
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_own_tables()
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        order = dict.fromkeys(node for end in head.migrations for node in graph.forwards_plan(end))
        executor.migrate(head.migrations, [(graph.nodes[node], False) for node in order])
        for section, rows in _batches(lines):
            _insert(models[section.model], section.columns, rows)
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
