"""The backup that the embedded site makes before it migrates its database."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from config.backups.folder import add_backup
from config.env import startup
from config.env.data_folder import StartupError
from games.moderation.models import BackupKind
from games.moderation.operating.backups import note_backup


@contextmanager
def backup_before_migration(*, has_target: bool = False) -> Iterator[None]:
    """Back up a database that the block will migrate. If that fails, the block is not run.

    A migration to a named target may go backwards, though none is unapplied.
    """
    folder = settings.BACKUP_FOLDER
    if (
        not folder
        or startup.is_new_database()
        or not (has_target or startup.has_unapplied_migrations())
    ):
        yield
        return
    try:
        file = add_backup(folder, BackupKind.UPGRADE)
    except StartupError as error:
        raise StartupError(
            f"The data needs an upgrade, and could not be backed up first. {error} Nothing was "
            "changed. To upgrade with no backup, set RAVSPEL_BACKUPS=off."
        ) from error
    print(f"Upgrading the data. It is backed up in {file}", file=sys.stderr)
    yield
    # Only a database that is up to date is sure to have a table for the note.
    if not startup.has_unapplied_migrations():
        note_backup(BackupKind.UPGRADE)
