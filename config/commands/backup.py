"""`ravspel backup` and `ravspel restore`."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from config.commands.site import data_option
from config.env import variables
from config.env.data_folder import StartupError


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, allow_dash=True))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write all the site's data and its secret key to FILE, or with - to standard output.

    The site may be running.
    """
    if data and not (data.expanduser().exists() or variables.text("DATABASE_URL")):
        raise StartupError(f"There is no data folder {data}.")
    _set_up_site()

    from django.db import DatabaseError

    from config.backups.restarting import SharedAccess
    from config.backups.writing import write_backup, write_backup_file
    from config.env import startup
    from games.moderation.models import BackupKind
    from games.moderation.operating.backups import note_backup

    click.get_current_context().call_on_close(SharedAccess().release)
    try:
        if startup.is_new_database():
            raise StartupError("There is no site here. Name it with --data or DATABASE_URL.")
        if str(file) == "-":
            if sys.stdout.isatty():
                raise StartupError("A backup is not text. Name a file, or send it to one with >.")
            rows = write_backup(sys.stdout.buffer)
        else:
            rows = write_backup_file(file)
    except OSError as error:
        raise StartupError(f"Cannot write {file} ({error.strerror}).") from error
    except DatabaseError as error:
        raise StartupError(f"Cannot read the database: {str(error).splitlines()[0]}") from error
    note_backup(BackupKind.MANUAL)
    click.echo(f"Backed up {rows} rows and the secret key. Keep the file private.", err=True)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--replace", is_flag=True, help="Erase the accounts and tables that are there.")
@data_option
def restore(file: IO[bytes], replace: bool, data: Path | None) -> None:
    """Fill the database from the backup FILE, or with - from standard input.

    A site that is running waits meanwhile, and then starts afresh by itself.
    """
    _set_up_site()

    from config.backups.restoring import restore_backup

    with _seekable(file) as source:
        click.echo(f"Restored {restore_backup(source, replace=replace)} rows.")


@contextmanager
def _seekable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    if file.seekable():
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        try:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
        except OSError as error:
            raise StartupError(f"Cannot keep the backup in TMPDIR ({error.strerror}).") from error
        yield copy


def _set_up_site() -> None:
    from config.env import startup

    startup.set_up_django()
    startup.check_database()
